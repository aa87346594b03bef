#include "evaluate/cross_validation.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "core/numbers.hpp"
#include "evaluate/fitting.hpp"
#include "evaluate/metrics.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

constexpr double margin_steepness = 5.0;

// Margins shrink as features are added. Without dividing by their mean, the scores would favour
// small subsets that are no more accurate.
std::vector<float> row_scores_of(const std::vector<float>& margins, const Target& target,
                                 const std::vector<double>& class_weights) {
  double total = 1e-9;
  for (const float margin : margins) total += std::abs(margin);
  const double steepness = margin_steepness * static_cast<double>(margins.size()) / total;
  std::vector<float> scores(margins.size());
  for (std::size_t row = 0; row < margins.size(); ++row) {
    // Rounding to float also drops the last bit of exp, which differs between machines.
    const double weight = class_weights[target.labels()[row]];
    scores[row] = static_cast<float>(weight / (1 + std::exp(-steepness * margins[row])));
  }
  return scores;
}

}  // namespace

Subsample draw_subsample(const View& training, const ScoringOptions& options, std::size_t rows,
                         const Runtime& runtime) {
  if (options.folds < 2) throw InputError("cross-validation needs at least two folds.");
  Random random = runtime.random("inner folds");
  const View view = sample_for(options.metric, training, rows, random);
  if (!options.fold_column.empty()) {
    return {view, {folds_from_column(view, options.fold_column, options.group)}};
  }
  Folds folds = stratified_folds(view, options.folds, options.group, random);
  if (fold_count(folds) < options.folds) {
    runtime.note(
        fmt::format("There are too few {0}s for {1} folds, so each {0} is a fold of its own.",
                    options.group.empty() ? "row" : "group", options.folds));
  }
  return {view, {std::move(folds)}};
}

CrossValidationProblem::CrossValidationProblem(Subsample rows, Subset features,
                                               const ScoringOptions& options, Dominance dominance,
                                               Fitness fitness)
    : rows_(std::move(rows)),
      features_(std::move(features)),
      options_{options.estimator, options.svm},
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
  estimator_ = make_estimator(options_);
  training_ = training_rows(rows_.view, features_, options_.settings, metric_);
}

CvScore CrossValidationProblem::evaluate(const Recipe& recipe, const Allowance& allowance) const {
  const Examples examples = training_.value().examples(recipe.features);
  const Folds& folds = rows_.splits[recipe.split];
  const Predictions all = estimator_->cross_val_predict(
      examples, parameters_of(recipe, *estimator_, examples), folds, allowance);
  Rows tested;
  Predictions said;
  for (std::uint32_t row = 0; row < folds.size(); ++row) {
    if (folds[row] == no_fold) continue;
    tested.push_back(row);
    said.labels.push_back(all.labels[row]);
    said.margins.push_back(all.margins[row]);
  }
  const Target target = examples.target.at(tested);
  const double value = score_of(metric_, target, said);
  CvScore score{{value, value, static_cast<std::uint32_t>(recipe.features.size())}};
  if (fitness_ == Fitness::metric) return score;
  score.row_scores = row_scores_of(said.margins, target, examples.class_weights);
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
