#include "swarmsift/tune.hpp"

#include <limits>

#include "classifier/classifier.hpp"
#include "tune/tune_svm.hpp"

namespace swarmsift {
namespace {

Tuning tune_on_all_features(const Table& table, const TuneOptions& options,
                            const Runtime& runtime) {
  const ScoringOptions& scoring = options.scoring;
  const Subset features = table.all_features();
  Tuning tuning;
  note_svm_rows(table, scoring.svm, runtime);
  const Learner learn = [&](const Sample& training, const Runtime& step, bool is_answer) {
    const TunedSvm tuned = tune_svm(training, features, scoring, options.budget, step);
    const double score = tuned.cv_score.value_or(std::numeric_limits<double>::quiet_NaN());
    if (is_answer) {
      tuning = {table.names(features), tuned.svm, score, tuned.untuned_cv_score, tuned.rows};
    }
    const SvmRecipe recipe{features, tuned.svm};
    return Fit{.training_score = score,
               .size = features.size(),
               .features = features,
               .is_makeshift = !tuned.cv_score,
               .predict = [&scoring, training, recipe](const Sample& test, const Runtime& pool) {
                 return predict_held_out(training, test, recipe, {recipe.features, scoring.svm},
                                         scoring.metric, pool);
               }};
  };
  tuning.assessment =
      assess(table, learn, options.validation, scoring.metric, scoring.group, runtime);
  return tuning;
}

}  // namespace

Tuning tune(const Table& table, const TuneOptions& options, const Runtime& runtime) {
  if (options.features.empty()) return tune_on_all_features(table, options, runtime);
  const Schema chosen = schema_of(table, table.find_features(options.features));
  return tune_on_all_features(conform(table, chosen), options, runtime);
}

}  // namespace swarmsift
