#include "swarmsift/select.hpp"

#include <algorithm>

#include "estimators/svm/svm.hpp"
#include "evaluate/assess.hpp"
#include "evaluate/fitting.hpp"
#include "evaluate/tuning.hpp"
#include "jobs/select/choice.hpp"
#include "jobs/select/consensus.hpp"
#include "jobs/select/space.hpp"
#include "jobs/select/stability.hpp"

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
  const Recipe baseline{space.subset(Bits(space.width(), 1))};
  check_encoding_fits(table, baseline.features, std::min(table.row_count(), scoring.svm.max_rows));
  note_svm_rows(table, scoring.svm, runtime);
  const Learner learn = [&](const View& training, const Runtime& step, bool /*is_answer*/) {
    const double search_share = options.tune ? 0.8 : 1.0;
    const Runtime search = step.step("select", 0, search_share).with_seed(step.seed());
    const Choice choice = options.algorithm == SelectAlgorithm::ap_pso
                              ? choose_by_consensus(training, space, options, search)
                              : choose_by_baseline(training, space, options, search);
    Recipe recipe{choice.chosen.features};
    if (options.tune) {
      recipe =
          tune_recipe(training, recipe.features, scoring, {}, step.step("tune", search_share, 1))
              .recipe;
    }
    return Fit{
        .training_score = choice.chosen.score.value,
        .size = recipe.features.size(),
        .features = recipe.features,
        .is_incomplete = choice.is_incomplete,
        .predict =
            [&, training, recipe](const View& test, const Runtime& pool) {
              return predict_held_out(training, test, recipe, baseline, scoring, pool);
            },
        .detail = selection_of(table, choice, with_parameters(scoring.svm, recipe.parameters))};
  };
  const Assessed assessed =
      assess(table, learn, options.validation, scoring.metric, scoring.group, runtime);
  auto selection = std::any_cast<Selection>(assessed.answer.detail);
  selection.assessment = assessed.assessment;
  const std::vector<RunRecord>& records = selection.assessment.runs;
  if (records.size() > 1) {
    selection.frequencies = feature_frequencies(table, records);
    selection.stability =
        stability_index(selection.frequencies, table.features().size(), records.size());
  }
  return selection;
}

}  // namespace swarmsift
