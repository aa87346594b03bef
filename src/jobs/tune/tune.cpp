#include "swarmsift/tune.hpp"

#include <limits>

#include "evaluate/fitting.hpp"
#include "evaluate/metrics.hpp"
#include "evaluate/outer_splits.hpp"
#include "evaluate/tuning.hpp"

namespace swarmsift {
namespace {

Tuning tune_on_all_features(const Table& table, const TuneOptions& options,
                            const Runtime& runtime) {
  const ScoringOptions& scoring = options.scoring;
  const Subset features = table.all_features();
  note_wild_values(table, table.all_features(), scoring.svm, runtime);
  note_svm_rows(table, scoring.svm, runtime);
  const Learner learn = [&](const View& training, const Runtime& step, bool /*is_answer*/) {
    const TunedRecipe tuned = tune_recipe(training, features, scoring, options.budget, step);
    return Fit{.training_score = tuned.cv_score.value_or(std::numeric_limits<double>::quiet_NaN()),
               .size = features.size(),
               .features = features,
               .is_incomplete = !tuned.cv_score,
               .predict =
                   [&, training, tuned](const View& test, const Runtime& pool) {
                     return predict_held_out(training, test, tuned.recipe, Recipe{features},
                                             scoring, pool);
                   },
               .detail = tuned};
  };
  const Assessed assessed =
      assess(table, learn, options.validation, scoring.metric, scoring.group, runtime);
  const auto tuned = std::any_cast<TunedRecipe>(assessed.answer.detail);
  const EstimatorSettings settings = with_parameters(settings_of(scoring), tuned.recipe.parameters);
  return {.features = table.names(features),
          .svm = settings.svm,
          .cv_score = assessed.answer.training_score,
          .untuned_cv_score = tuned.untuned_cv_score,
          .search_rows = tuned.rows,
          .assessment = assessed.assessment,
          .estimator = settings.estimator};
}

}  // namespace

Tuning tune(const Table& table, const TuneOptions& given, const Runtime& runtime) {
  TuneOptions options = given;
  check_own_splits(options.scoring, options.validation);
  options.scoring.metric = settle_metric(table, options.scoring.metric, runtime);
  if (options.features.empty()) return tune_on_all_features(table, options, runtime);
  const Schema chosen = schema_of(table, table.find_features(options.features));
  return tune_on_all_features(conform(table, chosen), options, runtime);
}

}  // namespace swarmsift
