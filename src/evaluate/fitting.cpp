#include "evaluate/fitting.hpp"

#include <fmt/core.h>

#include "core/machine.hpp"
#include "core/wording.hpp"
#include "estimators/svm/svm.hpp"
#include "evaluate/metrics.hpp"
#include "evaluate/outer_splits.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t most_rows_for_sizes = 3000;

// The sample is the same for any seed, so that a model follows from its table and options alone.
View rows_to_train_on(const View& training, const SvmOptions& options, Metric metric) {
  Random random(0);
  return sample_for(metric, training, options.max_rows, random);
}

}  // namespace

TrainingRows training_rows(const View& view, const Subset& features, const SvmOptions& settings,
                           Metric metric) {
  return {view, features, settings.scaling, class_weights(metric, Target(view))};
}

std::vector<Tunable> tunables_for(const View& view, const Subset& features,
                                  const ScoringOptions& scoring) {
  return make_estimator({scoring.estimator, scoring.svm})
      ->tunables(training_rows(view, features, scoring.svm, scoring.metric).examples(features));
}

Predictions HeldOutProblem::evaluate(const Recipe& recipe, const Allowance& allowance) const {
  const TrainingRows rows = training_rows(training, recipe.features, estimator.settings, metric);
  const Examples examples = rows.examples(recipe.features);
  const auto method = make_estimator(estimator);
  return predict_rows(method->fit(examples, parameters_of(recipe, *method, examples), allowance),
                      test, recipe.features, rows.encodings(recipe.features));
}

TestPredictions predict_held_out(const View& training, const View& test, const Recipe& chosen,
                                 const Recipe& baseline, const ScoringOptions& scoring,
                                 const Runtime& runtime) {
  std::vector<Recipe> recipes{chosen};
  if (baseline != chosen) recipes.push_back(baseline);
  const HeldOutProblem problem{rows_to_train_on(training, scoring.svm, scoring.metric),
                               test,
                               {scoring.estimator, scoring.svm},
                               scoring.metric};
  const std::vector<Predictions> said = runtime.map(problem, recipes);
  return {said.front(), said.back()};
}

std::map<std::size_t, double> score_sizes(const View& training, const View& test,
                                          const std::vector<Recipe>& recipes,
                                          const ScoringOptions& scoring, const Runtime& runtime) {
  Random random(0);
  const std::size_t most = scoring.search_rows.value_or(most_rows_for_sizes);
  const HeldOutProblem problem{
      sample_for(scoring.metric, training, std::min(most, scoring.svm.max_rows), random),
      sample_for(scoring.metric, test, std::max(most, most_rows_for_sizes), random),
      {scoring.estimator, scoring.svm},
      scoring.metric};
  const std::vector<Predictions> said = runtime.map(problem, recipes);
  const Target target(problem.test);
  std::map<std::size_t, double> scores;
  for (std::size_t i = 0; i < recipes.size(); ++i)
    scores[recipes[i].features.size()] = score_of(scoring.metric, target, said[i]);
  return scores;
}

SvmModel train_svm(const Table& table, const std::vector<std::string>& features,
                   const SvmOptions& options, Metric metric, std::optional<std::size_t> memory) {
  check_learnable(table);
  metric = metric_for(table, metric);
  const Subset subset = table.find_features(features);
  const TrainingRows rows = training_rows(
      rows_to_train_on({table, table.all_rows()}, options, metric), subset, options, metric);
  const Examples examples = rows.examples(subset);
  // The workers' caches may still hold half of what the node allows.
  const Allowance allowance{std::min(Allowance().memory, memory.value_or(memory_limit() / 4))};
  auto classifier = std::make_shared<SvmClassifier>();
  classifier->encodings = rows.encodings(subset);
  classifier->machine = train_machine(SvmEstimator(options).task_of(examples, {}), allowance);
  return {schema_of(table, subset), classifier};
}

Labels predict(const SvmModel& model, const Table& table) {
  const Table rows = conform(table, model.schema);
  const SvmClassifier& svm = *model.classifier;
  const auto predictor = [&](const Matrix& block) {
    return Predictions{classify(svm.machine, block)};
  };
  return predict_rows(predictor, {rows, rows.all_rows()}, rows.all_features(), svm.encodings)
      .labels;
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
      fmt::format("The SVMs of the estimate and the model are trained on at most {} of the {} "
                  "rows. --svm-rows changes that.",
                  options.max_rows, table.row_count()));
}

}  // namespace swarmsift
