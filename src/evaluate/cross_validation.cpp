#include "evaluate/cross_validation.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "evaluate/fitting.hpp"
#include "evaluate/metrics.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

constexpr double margin_steepness = 5.0;

// Margins shrink as features are added. Without dividing by their mean, the scores would favour
// small subsets that are no more accurate.
std::vector<float> row_scores_of(const std::vector<float>& margins, const Examples& examples) {
  double total = 1e-9;
  for (const float margin : margins) total += std::abs(margin);
  const double steepness = margin_steepness * static_cast<double>(margins.size()) / total;
  std::vector<float> scores(margins.size());
  for (std::size_t row = 0; row < margins.size(); ++row) {
    // Rounding to float also drops the last bit of exp, which differs between machines.
    const double weight = examples.class_weights[examples.target.labels()[row]];
    scores[row] = static_cast<float>(weight / (1 + std::exp(-steepness * margins[row])));
  }
  return scores;
}

}  // namespace

Subsample draw_subsample(const View& training, const ScoringOptions& options, std::size_t rows,
                         const Runtime& runtime) {
  if (options.folds < 2) throw InputError("cross-validation needs at least two folds.");
  Random random = runtime.random("inner folds");
  const View view = stratified_sample(training, rows, least_sampled_per_class, random);
  if (!options.fold_column.empty()) {
    return {view, folds_from_column(view, options.fold_column, options.group)};
  }
  Folds folds = stratified_folds(view, options.folds, options.group, random);
  if (fold_count(folds) < options.folds) {
    runtime.note(
        fmt::format("There are too few {0}s for {1} folds, so each {0} is a fold of its own.",
                    options.group.empty() ? "row" : "group", options.folds));
  }
  return {view, std::move(folds)};
}

CrossValidationProblem::CrossValidationProblem(std::vector<Subsample> subsamples,
                                               const ScoringOptions& options, Dominance dominance,
                                               Fitness fitness)
    : subsamples_(std::move(subsamples)),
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
  for (const auto& [view, folds] : subsamples_) {
    training_.push_back(training_rows(view, view.table.all_features(), options_.settings, metric_));
  }
}

CvScore CrossValidationProblem::evaluate(const Recipe& recipe, const Allowance& allowance) const {
  const Examples examples = training_[recipe.subsample].examples(recipe.features);
  const Predictions predictions = estimator_->cross_val_predict(
      examples, recipe.parameters, subsamples_[recipe.subsample].folds, allowance);
  const double value = score_of(metric_, examples.target, predictions);
  CvScore score{{value, value, static_cast<std::uint32_t>(recipe.features.size())}};
  if (fitness_ == Fitness::metric) return score;
  std::vector<float> rows = row_scores_of(predictions.margins, examples);
  score.fitness = std::accumulate(rows.begin(), rows.end(), 0.0) / static_cast<double>(rows.size());
  if (fitness_ == Fitness::by_row) score.row_scores = std::move(rows);
  return score;
}

void add_evaluation_problems(Problems& problems) {
  problems.add<CrossValidationProblem>();
  problems.add<HeldOutProblem>();
}

}  // namespace swarmsift
