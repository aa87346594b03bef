#include "evaluate/cross_validation.hpp"
#include "evaluate/fitting.hpp"
#include "evaluate/metrics.hpp"
#include "evaluate/outer_splits.hpp"
#include "swarmsift/scoring.hpp"

namespace swarmsift {

SubsetScores score_subsets(const Table& table, const std::vector<std::vector<std::string>>& subsets,
                           const ScoringOptions& given, const Runtime& runtime) {
  ScoringOptions options = given;
  options.metric = settle_metric(table, options.metric, runtime);
  note_wild_values(table, table.all_features(), options.svm, runtime);
  check_learnable(table);
  note_copies(table, runtime);
  std::vector<Recipe> recipes;
  for (const auto& names : subsets) {
    if (names.empty()) throw InputError("a subset to score needs at least one feature.");
    recipes.push_back({table.find_features(names)});
  }
  const Subsample subsample = draw_subsample({table, table.all_rows()}, options,
                                             options.search_rows.value_or(SIZE_MAX), runtime);
  const std::vector<CvScore> scores =
      CrossValidationProblem(subsample, table.all_features(), options).score(recipes, runtime);
  SubsetScores scored{.rows = subsample.row_count, .metric = options.metric};
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    scored.results.push_back({table.names(recipes[i].features), scores[i].value});
  }
  return scored;
}

Assessment assess_subset(const Table& table, const std::vector<std::string>& features,
                         const ScoringOptions& given, const ValidationOptions& validation,
                         const Runtime& runtime) {
  ScoringOptions options = given;
  options.metric = settle_metric(table, options.metric, runtime);
  if (features.empty()) throw InputError("a subset to score needs at least one feature.");
  note_svm_rows(table, options.svm, runtime);
  const Recipe recipe{table.find_features(features)};
  const Learner learn = [&](const View& training, const Runtime& /*step*/, bool /*is_answer*/) {
    return Fit{.training_score = std::nan(""),
               .size = recipe.features.size(),
               .features = recipe.features,
               .predict = [&, training](const View& test, const Runtime& pool) {
                 return predict_held_out(training, test, recipe, {}, options, pool);
               }};
  };
  return assess(table, learn, validation, options.metric, options.group, runtime).assessment;
}

}  // namespace swarmsift
