#include "select/subset_problem.hpp"
#include "swarmsift/scoring.hpp"
#include "validate/plan.hpp"

namespace swarmsift {

SubsetScores score_subsets(const Table& table, const std::vector<std::vector<std::string>>& subsets,
                           const ScoringOptions& options, const Runtime& runtime) {
  check_learnable(table);
  note_copies(table, runtime);
  std::vector<Subset> candidates;
  for (const auto& names : subsets) {
    if (names.empty()) throw InputError("a subset to score needs at least one feature.");
    candidates.push_back(table.find_features(names));
  }
  const SubsetProblem problem{
      {{table, table.all_rows()}, options, options.search_rows.value_or(SIZE_MAX), runtime},
      options.svm};
  const std::vector<SubsetScore> scores = problem.score(candidates, runtime);

  SubsetScores scored{.rows = problem.validator.sample().rows.size()};
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    scored.results.push_back({table.names(candidates[i]), scores[i].value});
  }
  return scored;
}

}  // namespace swarmsift
