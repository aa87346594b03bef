#include "swarmsift/reduce.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/weights.hpp"
#include "evaluate/assess.hpp"
#include "evaluate/fitting.hpp"
#include "evaluate/metrics.hpp"
#include "evaluate/outer_splits.hpp"
#include "evaluate/tuning.hpp"
#include "jobs/reduce/find_reduct.hpp"
#include "jobs/reduce/tasks.hpp"

namespace swarmsift {
namespace {

/// A larger holdout would add little precision and much time.
constexpr std::size_t most_test_rows = 10'000;
constexpr std::size_t most_swarm_cells = 20'000'000;

bool is_id_like(const DecisionTable& table, std::uint32_t attribute) {
  std::vector<std::size_t> rows(table.levels(attribute));
  for (std::uint32_t object = 0; object < table.object_count(); ++object) {
    rows[table.value(object, attribute)] += table.weight(object);
  }
  return 2 * static_cast<std::size_t>(std::ranges::count(rows, 1U)) > table.row_count();
}

Reduction reduction_of(const Table& table, const std::vector<Cuts>& cuts,
                       const DecisionTable& decisions, const FoundReducts& found) {
  const Subset& reduct = found.reducts.front();
  Reduction reduction{.features = table.names(reduct),
                      .feature_count = table.features().size(),
                      .core = table.names(found.core),
                      .positive_rows = static_cast<std::size_t>(std::llround(
                          decisions.full_dependency() * static_cast<double>(table.row_count()))),
                      .dependency = decisions.dependency(reduct),
                      .full_dependency = decisions.full_dependency(),
                      .found_by = found.found_by,
                      .lower_bound = found.lower_bound,
                      .swarm_size = found.swarm_size,
                      .swarm_dependency = static_cast<double>(found.swarm_positive_rows) /
                                          static_cast<double>(decisions.row_count())};
  for (std::size_t i = 1; i < found.reducts.size(); ++i) {
    reduction.other_reducts.push_back(table.names(found.reducts[i]));
  }
  for (std::size_t feature = 0; feature < cuts.size(); ++feature) {
    const Column& column = table.features()[feature];
    if (column.kind == ColumnKind::numeric) reduction.cuts.push_back({column.name, cuts[feature]});
  }
  for (const std::uint32_t attribute : reduct) {
    if (is_id_like(decisions, attribute)) {
      reduction.id_like.push_back(table.features()[attribute].name);
    }
  }
  return reduction;
}

void check_options(const Table& table, const ReduceOptions& options) {
  if (options.scoring.estimator != EstimatorOptions())
    throw InputError("`reduce` is checked by an SVM, and takes no other estimator.");
  if (options.particles == 0 || options.evaluations == 0U) {
    throw InputError("the particles and the evaluations must be at least 1.");
  }
  if (table.features().size() > most_swarm_cells / options.particles) {
    throw InputError(fmt::format("particles × features may be at most {}. Use fewer particles.",
                                 most_swarm_cells));
  }
}

// An SVM on the reduct against one on all features, each of them tuned.
TestPredictions check_reduct(const View& training, const View& test, const Subset& reduct,
                             const ReduceOptions& options, const Runtime& runtime) {
  // Both searches have one seed, and so the same rows and folds.
  const auto tuned = [&](const Subset& features, const Runtime& step) {
    return tune_recipe(training, features, options.scoring, options.tuning,
                       step.with_seed(runtime.seed()))
        .recipe;
  };
  const Recipe all = tuned(training.table.all_features(), runtime.step("tune all", 0, 0.3));
  const Recipe chosen = reduct.empty() || reduct == all.features
                            ? all
                            : tuned(reduct, runtime.step("tune reduct", 0.3, 0.6));
  TestPredictions said = predict_held_out(training, test, chosen, all, options.scoring,
                                          runtime.step("predict", 0.6, 1));
  if (reduct.empty()) {
    std::ranges::fill(said.own.labels, Target(training).majority_class());
    std::ranges::fill(said.own.scores, 0.0F);
  }
  return said;
}

}  // namespace

Reduction reduce(const Table& table, const ReduceOptions& given, const Runtime& runtime) {
  ReduceOptions options = given;
  options.scoring.metric = settle_class_metric("reduce", table, options.scoring.metric, runtime);
  check_options(table, options);
  check_own_splits(options.scoring, options.validation);
  // Under a time limit, SVMs need their part of it.
  const bool has_svms = options.tune_answer || options.validation.method != Validation::none;
  const double share = has_svms ? 0.4 : 1.0;
  if (has_svms) note_wild_values(table, table.all_features(), options.scoring.svm, runtime);
  if (has_svms) note_svm_rows(table, options.scoring.svm, runtime);
  const Learner learn = [&](const View& training, const Runtime& step, bool is_answer) {
    // The greedy reduct is the least that can be called an answer.
    const Runtime first = is_answer ? step.without_time_limit() : step;
    const View counted = repeated_rows(training);
    const std::vector<Cuts> cuts = run_discretiser(counted, first.step("cuts", 1, 1));
    const DecisionTable decisions(counted, cuts);
    const GreedyReduct baseline = run_greedy(decisions, first.step("greedy", 1, 1));
    const FoundReducts found = find_reduct(decisions, baseline, options,
                                           step.step("reduct", 0, share).with_seed(step.seed()));
    const Subset& reduct = found.reducts.front();
    Reduction reduction = is_answer ? reduction_of(table, cuts, decisions, found)
                                    : Reduction{.swarm_size = found.swarm_size};
    if (is_answer && options.tune_answer && !reduct.empty()) {
      const TunedRecipe tuned = tune_recipe(training, reduct, options.scoring, options.tuning,
                                            step.step("tune", share, 1).with_seed(step.seed()));
      reduction.svm = with_parameters(settings_of(options.scoring), tuned.recipe.parameters).svm;
    }
    return Fit{.training_score = decisions.full_dependency(),
               .size = reduct.size(),
               .features = reduct,
               .predict =
                   [&options, training, reduct](const View& test, const Runtime& pool) {
                     return check_reduct(training, test, reduct, options, pool);
                   },
               .detail = reduction};
  };
  const ValidationOptions validation =
      with_bounded_holdout(table, options.validation, most_test_rows);
  const Assessed assessed =
      assess(table, learn, validation, options.scoring.metric, options.scoring.group, runtime);
  auto reduction = std::any_cast<Reduction>(assessed.answer.detail);
  reduction.assessment = assessed.assessment;
  for (const Fit& fit : assessed.fits) {
    reduction.swarm_sizes.push_back(std::any_cast<const Reduction&>(fit.detail).swarm_size);
  }
  return reduction;
}

SvmModel train_reduct_svm(const Table& table, const Reduction& reduction,
                          const ReduceOptions& options, std::optional<std::size_t> memory) {
  if (reduction.features.empty()) {
    throw InputError(
        "no feature settles the class of any row, so the reduct is empty and there is no model "
        "to save. Try `select` instead.");
  }

  SvmModel model = train_svm(table, reduction.features, reduction.svm.value_or(options.scoring.svm),
                             options.scoring.metric, memory);
  model.calibration = reduction.assessment.calibration;
  return model;
}

}  // namespace swarmsift
