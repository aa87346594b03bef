#include "evaluate/fitting.hpp"

#include <fmt/core.h>

#include "core/machine.hpp"
#include "core/numbers.hpp"
#include "core/wording.hpp"
#include "estimators/machine.hpp"
#include "evaluate/calibration.hpp"
#include "evaluate/metrics.hpp"
#include "evaluate/outer_splits.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t most_rows_for_sizes = 3000;
constexpr std::size_t rows_to_scale_scores = 2000;
constexpr std::uint32_t folds_to_scale_scores = 5;

using Scores = HeldOutTask::Scores;

// The sample is the same for any seed, so that a model follows from its table and options alone.
View rows_to_train_on(const View& training, const SvmOptions& options, Metric metric) {
  Random random(0);
  return sample_for(metric, training, options.max_rows, random);
}

// An SVM's decision values shift and stretch with C and γ. So a fit's scores are first calibrated
// on its own cross-validation, which is too sure where the search saw those rows, but alike in
// every fit.
Calibration common_scale(const View& training, const Subset& features,
                         const EstimatorSettings& settings, Metric metric,
                         const Allowance& allowance) {
  if (!settings.estimator.command.empty() || !has_probabilities(training.table) ||
      training.rows.size() < 2)
    return {};
  Random random(0);
  const View sample = sample_for(metric, training, rows_to_scale_scores, random);
  Examples examples = training_rows(sample, features, settings.svm, metric).examples(features);
  examples.wants_scores = true;
  Folds folds = positions_below(sample.rows.size());
  random.shuffle(folds);
  for (std::uint32_t& fold : folds) fold %= folds_to_scale_scores;
  return fit_calibration(
      make_estimator(settings)->cross_val_predict(examples, {}, folds, allowance), examples.target);
}

void rescale(Predictions& said, const Calibration& scale) {
  for (std::size_t i = 0; i < said.scores.size() && !scale.biases.empty(); ++i)
    said.scores[i] =
        static_cast<float>(scale.slope * said.scores[i] + scale.biases[i % scale.biases.size()]);
}

}  // namespace

TrainingRows training_rows(const View& view, const Subset& features, const SvmOptions& settings,
                           Metric metric) {
  return {view, features, settings.scaling, class_weights(metric, Target(view))};
}

std::vector<Tunable> tunables_for(const View& view, const Subset& features,
                                  const ScoringOptions& scoring) {
  return make_estimator(settings_of(scoring))
      ->tunables(training_rows(view, features, scoring.svm, scoring.metric).examples(features));
}

Predictions HeldOutProblem::evaluate(const HeldOutTask& task, const Allowance& allowance) const {
  const Subset& features = task.recipe.features;
  const TrainingRows rows = training_rows(training, features, settings.svm, metric);
  const Examples examples = rows.examples(features);
  const auto estimator = make_estimator(settings);
  const Parameters parameters = parameters_of(task.recipe, *estimator, examples);
  Predictions said = predict_rows(estimator->fit(examples, parameters, allowance), test, features,
                                  rows.encodings(features), task.scores != Scores::none);
  if (task.scores == Scores::comparable)
    rescale(said, common_scale(training, features, with_parameters(settings, parameters), metric,
                               allowance));
  return said;
}

TestPredictions predict_held_out(const View& training, const View& test, const Recipe& chosen,
                                 const std::optional<Recipe>& baseline,
                                 const ScoringOptions& scoring, const Runtime& runtime) {
  std::vector<HeldOutTask> tasks{
      {chosen, has_probabilities(training.table) ? Scores::comparable : Scores::none}};
  if (baseline && baseline != chosen)
    tasks.push_back({*baseline, definition_of(scoring.metric).needs_scores() ? Scores::comparable
                                                                             : Scores::none});
  const HeldOutProblem problem{rows_to_train_on(training, scoring.svm, scoring.metric), test,
                               settings_of(scoring), scoring.metric};
  const std::vector<Predictions> said = runtime.map(problem, tasks);
  TestPredictions both{said.front()};
  if (baseline) both.baseline = said.back();
  // Every fold's baseline must have the same lists, to be pooled.
  if (baseline && !definition_of(scoring.metric).needs_scores()) both.baseline->scores = {};
  return both;
}

SizePredictions predict_sizes(const View& training, const View& test,
                              const std::vector<Recipe>& recipes, const ScoringOptions& scoring,
                              const Runtime& runtime) {
  Random random(0);
  const std::size_t most = scoring.search_rows.value_or(most_rows_for_sizes);
  const HeldOutProblem problem{
      sample_for(scoring.metric, training, std::min(most, scoring.svm.max_rows), random),
      sample_for(scoring.metric, test, std::max(most, most_rows_for_sizes), random),
      settings_of(scoring), scoring.metric};
  const bool needs_scores = definition_of(scoring.metric).needs_scores();
  std::vector<HeldOutTask> tasks;
  tasks.reserve(recipes.size());
  for (const Recipe& recipe : recipes)
    tasks.push_back({recipe, needs_scores ? Scores::raw : Scores::none});
  std::vector<Predictions> said = runtime.map(problem, tasks);
  SizePredictions sizes{problem.test.rows};
  for (std::size_t i = 0; i < recipes.size(); ++i)
    sizes.said[recipes[i].features.size()] = std::move(said[i]);
  return sizes;
}

EstimatorModel train_model(const Table& table, const std::vector<std::string>& features,
                           const EstimatorOptions& estimator, const SvmOptions& options,
                           Metric metric, std::optional<std::size_t> memory) {
  check_learnable(table);
  metric = metric_for(table, metric);
  const Subset subset = table.find_features(features);
  const View training = rows_to_train_on({table, table.all_rows()}, options, metric);
  const TrainingRows rows = training_rows(training, subset, options, metric);
  // The workers' caches may still hold half of what the node allows.
  const Allowance allowance{std::min(Allowance().memory, memory.value_or(memory_limit() / 4))};
  FittedEstimator fitted{
      rows.encodings(subset),
      make_estimator({estimator, options})->train(rows.examples(subset), {}, allowance),
      common_scale(training, subset, {estimator, options}, metric, allowance)};
  return {schema_of(table, subset), std::make_shared<FittedEstimator>(std::move(fitted))};
}

Predictions apply_model(const EstimatorModel& model, const Table& table, bool keeps_scores) {
  const Table rows = conform(table, model.schema);
  const auto predictor = [&](const Matrix& block) {
    return model.fitted->machine.predict(block, {});
  };
  Predictions said = predict_rows(predictor, {rows, rows.all_rows()}, rows.all_features(),
                                  model.fitted->encodings, keeps_scores);
  rescale(said, model.fitted->scale);
  return said;
}

Labels predict(const EstimatorModel& model, const Table& table) {
  if (model.schema.task() == Task::regression)
    throw InputError("this model predicts numbers, not classes. Call predict_values.");
  return apply_model(model, table, false).labels;
}

void note_wild_values(const Table& table, const Subset& features, const SvmOptions& options,
                      const Runtime& runtime) {
  if (options.scaling != Scaling::automatic) return;
  const NameList wild(table.names(wild_features({table, table.all_rows()}, features)));
  if (wild.empty()) return;
  runtime.note(
      fmt::format("Column{} {}: scaled by quantiles, since a few values lie far from the rest. If "
                  "those mark missing cells, give them to --missing.",
                  wild.size() > 1 ? "s" : "", wild.text()));
}

void note_svm_rows(const Table& table, const SvmOptions& options, const Runtime& runtime) {
  if (table.row_count() <= options.max_rows) return;
  runtime.note(
      fmt::format("The fits of the estimate and the model are trained on at most {} of the {} "
                  "rows. --svm-rows changes that.",
                  options.max_rows, table.row_count()));
}

}  // namespace swarmsift
