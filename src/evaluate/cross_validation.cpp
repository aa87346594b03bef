#include "evaluate/cross_validation.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "core/numbers.hpp"
#include "data/weights.hpp"
#include "evaluate/calibration.hpp"
#include "evaluate/fitting.hpp"
#include "evaluate/metrics.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

constexpr double margin_steepness = 5.0;

std::vector<float> margins_of(const Predictions& said, const Target& target) {
  if (!said.margins.empty()) return said.margins;
  std::vector<float> margins(target.size(), HUGE_VALF);
  for (std::size_t row = 0; row < margins.size(); ++row) {
    const float* scores = &said.scores[row * said.width()];
    for (std::size_t k = 0; k < said.width(); ++k) {
      if (k != target.labels()[row])
        margins[row] = std::min(margins[row], scores[target.labels()[row]] - scores[k]);
    }
  }
  return margins;
}

// Margins shrink as features are added. Without dividing by their mean, the scores would favour
// small subsets that are no more accurate.
std::vector<double> smooth_hits(const Predictions& said, const Target& target,
                                const std::vector<double>& class_weights) {
  const std::vector<float> margins = margins_of(said, target);
  double total = 1e-9;
  for (const float margin : margins) total += std::abs(margin);
  const double steepness = margin_steepness * static_cast<double>(margins.size()) / total;
  std::vector<double> hits(margins.size());
  for (std::size_t row = 0; row < margins.size(); ++row)
    hits[row] = class_weights[target.labels()[row]] / (1 + std::exp(-steepness * margins[row]));
  return hits;
}

// Losses are measured against chance on all the rows, since a few tested ones may hardly vary.
std::vector<float> row_scores_of(Metric metric, const Predictions& said, const Target& tested,
                                 const Examples& all) {
  const MetricDefinition& definition =
      definition_of(metric == Metric::r2 || metric == Metric::rmse ? Metric::mae : metric);
  std::vector<double> scores = definition.output == Output::labels
                                   ? smooth_hits(said, tested, all.class_weights)
                                   : definition.pseudo_values(tested, said);
  if (is_loss(definition.metric)) {
    const bool is_squared = definition.metric != metric;
    const double chance =
        std::max(is_squared ? all.target.deviation() : definition.chance(all.target), 1e-100);
    for (double& score : scores)
      score = 1 - std::min(is_squared ? std::pow(score / chance, 2) : score / chance, 1e20);
  }
  const double mean_weight = tested.total_weight() / static_cast<double>(tested.size());
  std::vector<float> weighted(scores.size());
  // Rounding to float also drops the last bit of exp, which differs between machines.
  for (std::size_t row = 0; row < scores.size(); ++row)
    weighted[row] = static_cast<float>(scores[row] * tested.weight(row) / mean_weight);
  return weighted;
}

}  // namespace

Rounds rounds_for(const View& view, const ScoringOptions& options, std::size_t count,
                  Random& random) {
  const bool has_times = !view.table.data().times.empty();
  if (has_times + !options.fold_column.empty() + !options.split_columns.empty() > 1) {
    throw InputError(fmt::format("{} and {} each settle the folds. Give one of them.",
                                 has_times ? "--time" : "--fold-column",
                                 options.split_columns.empty() ? "--fold-column" : "--splits"));
  }
  if (has_times) return forward_rounds(view, count, first_training_share, options.group);
  if (!options.split_columns.empty())
    return rounds_from_columns(view, options.split_columns, options.group);
  if (!options.fold_column.empty())
    return {folds_from_column(view, options.fold_column, options.group)};
  return {stratified_folds(view, count, options.group, random)};
}

Subsample draw_subsample(const View& training, const ScoringOptions& options, std::size_t rows,
                         const Runtime& runtime) {
  if (options.folds < 2) throw InputError("cross-validation needs at least two folds.");
  Random random = runtime.random("inner folds");
  const View sample = sample_for(options.metric, training, rows, random);
  const bool takes_weights =
      options.svm.engine == Engine::fast && options.estimator.command.empty();
  const View view = takes_weights || sample.table.is_weighted() ? merged_rows(sample) : sample;
  Rounds rounds = rounds_for(view, options, options.folds, random);
  const bool is_stratified = options.fold_column.empty() && options.split_columns.empty() &&
                             view.table.data().times.empty();
  if (is_stratified && fold_count(rounds.front()) < options.folds) {
    runtime.note(
        fmt::format("There are too few {0}s for {1} folds, so each {0} is a fold of its own.",
                    options.group.empty() ? "row" : "group", options.folds));
  }
  return {view, {std::move(rounds)}, sample.rows.size()};
}

CrossValidationProblem::CrossValidationProblem(Subsample rows, Subset features,
                                               const ScoringOptions& options, Dominance dominance,
                                               Fitness fitness)
    : rows_(std::move(rows)),
      features_(std::move(features)),
      settings_(settings_of(options)),
      metric_(options.metric),
      dominance_(dominance),
      fitness_(fitness) {}

std::vector<CvScore> CrossValidationProblem::score(const std::vector<Recipe>& recipes,
                                                   const Runtime& runtime) const {
  return runtime.map(*this, recipes);
}

bool CrossValidationProblem::run(Search<Recipe, CvScore>& search, const Runtime& runtime) const {
  return runtime.run(search, *this);
}

void CrossValidationProblem::prepare() {
  estimator_ = make_estimator(settings_);
  training_ = training_rows(rows_.view, features_, settings_.svm, metric_);
}

CvScore CrossValidationProblem::evaluate(const Recipe& recipe, const Allowance& allowance) const {
  const MetricDefinition& metric = definition_of(metric_);
  Examples examples = training_.value().examples(recipe.features);
  examples.wants_scores = metric.needs_scores();
  const Parameters parameters = parameters_of(recipe, *estimator_, examples);
  Rows tested;
  Predictions said;
  for (const Folds& folds : rows_.splits[recipe.split]) {
    Rows used = positions_below(folds.size());
    const bool uses_all =
        std::erase_if(used, [&](auto row) { return folds[row] == unused_row; }) == 0;
    said.append(uses_all ? estimator_->cross_val_predict(examples, parameters, folds, allowance)
                         : estimator_->cross_val_predict(examples.at(used), parameters,
                                                         items_at(folds, used), allowance));
    std::ranges::copy(tested_rows(folds), std::back_inserter(tested));
  }
  const Target target = examples.target.at(tested);
  if (metric.needs_scores()) {
    calibrate(
        said,
        metric.output == Output::probabilities ? fit_calibration(said, target) : Calibration(),
        target.class_count());
  }
  const double value = score_of(metric_, target, said);
  CvScore score{{value, fitness_of(metric_, value, target),
                 static_cast<std::uint32_t>(recipe.features.size())}};
  if (fitness_ == Fitness::metric) return score;
  score.row_scores = row_scores_of(metric_, said, target, examples);
  score.fitness = std::accumulate(score.row_scores.begin(), score.row_scores.end(), 0.0) /
                  static_cast<double>(tested.size());
  return score;
}

Parameters parameters_of(const Recipe& recipe, const Estimator& estimator,
                         const Examples& examples) {
  Parameters parameters = recipe.parameters;
  if (!recipe.is_relative || parameters.empty()) return parameters;
  const std::vector<Tunable> own = estimator.tunables(examples);
  // Two digits, so that what is printed is what was scored.
  for (std::size_t i = 0; i < own.size(); ++i) {
    parameters[i] =
        parameters[i] == 1 ? own[i].value : with_digits(own[i].value * parameters[i], 2);
  }
  return parameters;
}

void add_evaluation_problems(Problems& problems) {
  problems.add<CrossValidationProblem>();
  problems.add<HeldOutProblem>();
}

}  // namespace swarmsift
