#include "swarmsift/select.hpp"

#include <algorithm>

#include "classifier/classifier.hpp"
#include "select/choice.hpp"
#include "select/space.hpp"
#include "select/stability.hpp"
#include "tune/tune_svm.hpp"
#include "validate/assess.hpp"

namespace swarmsift {
namespace {

Selection selection_of(const Table& table, const Choice& choice, const SvmOptions& svm) {
  Selection selection{.features = table.names(choice.chosen.features),
                      .feature_count = table.features().size(),
                      .cv_score = choice.chosen.score.value,
                      .search_rows = choice.search_rows,
                      .swarm_rows = choice.swarm_rows,
                      .convergence = choice.convergence,
                      .svm = svm};
  for (const Judged& best : choice.front) {
    selection.front.push_back({table.names(best.features), best.score.value});
  }
  return selection;
}

}  // namespace

Selection select_features(const Table& table, const SelectOptions& options,
                          const Runtime& runtime) {
  const SubsetSpace space = allowed_subsets(table, options);
  const ScoringOptions& scoring = options.scoring;
  const SvmRecipe baseline{space.subset(Bits(space.width(), 1)), scoring.svm};
  check_encoding_fits(table, baseline.features, std::min(table.row_count(), scoring.svm.max_rows));
  note_svm_rows(table, scoring.svm, runtime);
  Selection selection;
  const Learner learn = [&](const Sample& training, const Runtime& step, bool is_answer) {
    const double search_share = options.tune ? 0.8 : 1.0;
    const Choice choice = choose_features(
        training, space, options, step.step("select", 0, search_share).with_seed(step.seed()));
    SvmRecipe recipe{choice.chosen.features, scoring.svm};
    if (options.tune) {
      recipe.options =
          tune_svm(training, recipe.features, scoring, {}, step.step("tune", search_share, 1)).svm;
    }
    if (is_answer) selection = selection_of(table, choice, recipe.options);
    return Fit{.training_score = choice.chosen.score.value,
               .size = recipe.features.size(),
               .features = recipe.features,
               .is_makeshift = choice.is_makeshift,
               .predict = [&scoring, &baseline, training, recipe](const Sample& test,
                                                                  const Runtime& pool) {
                 return predict_held_out(training, test, recipe, baseline, scoring.metric, pool);
               }};
  };
  selection.assessment =
      assess(table, learn, options.validation, scoring.metric, scoring.group, runtime);

  const std::vector<RunRecord>& records = selection.assessment.runs;
  if (records.size() > 1) {
    selection.frequencies = feature_frequencies(table, records);
    selection.stability =
        stability_index(selection.frequencies, table.features().size(), records.size());
  }
  return selection;
}

}  // namespace swarmsift
