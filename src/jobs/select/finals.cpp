#include "jobs/select/finals.hpp"

#include <algorithm>
#include <map>

#include "data/copies.hpp"
#include "jobs/select/island_problems.hpp"
#include "jobs/select/sizing.hpp"

namespace swarmsift {
namespace {

// Each ballot's top features, size by size, ballot after ballot.
std::vector<Recipe> finalists_of(const ConsensusPlan& plan, const std::vector<Ballot>& ballots) {
  std::vector<Recipe> subsets;
  for (const Ballot& ballot : ballots) {
    for (const std::size_t size : plan.sizes) subsets.push_back({plan.top_of(ballot.order, size)});
  }
  return subsets;
}

// `scores` has one for each size. A ballot that has seen every row, or a copy of it, is judged on
// them all.
void add_credits(const View& sample, const Ballot& ballot, const CvScore* scores,
                 bool on_unseen_rows, SizeCurve& curve) {
  const Rows& rows = sample.rows;
  const Rows& originals = originals_of(sample.table);
  std::vector<bool> seen(originals.size());
  for (const std::uint32_t row : ballot.seen) seen[originals[row]] = true;
  const auto is_seen = [&](std::uint32_t row) -> bool { return seen[originals[row]]; };
  const bool skips_seen = on_unseen_rows && !std::ranges::all_of(rows, is_seen);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (skips_seen && is_seen(rows[row])) continue;
    for (std::size_t i = 0; i < curve.sizes.size(); ++i) {
      curve.row_scores[i].push_back(scores[i].row_scores[row]);
    }
  }
}

}  // namespace

Choice hold_finals(const ConsensusPlan& plan, std::vector<Ballot> ballots,
                   const ScoringOptions& scoring, bool on_unseen_rows, const Runtime& runtime) {
  const Rows& rows = plan.finals.view.rows;
  // On a tall table, the rows outside the swarms' sample can judge the pooled order itself.
  const bool by_island = on_unseen_rows && plan.swarm_sample.rows.size() == rows.size();
  if (!by_island) ballots.resize(1);
  const CrossValidationProblem problem({plan.finals}, scoring, {},
                                       CrossValidationProblem::Fitness::by_row);
  const std::vector<CvScore> scores =
      problem.score(finalists_of(plan, ballots), runtime.step("size", 0.8, 0.97));

  SizeCurve curve{plan.sizes, std::vector<std::vector<float>>(plan.sizes.size())};
  for (std::size_t b = by_island ? 1 : 0; b < ballots.size(); ++b) {
    add_credits(plan.finals.view, ballots[b], &scores[b * plan.sizes.size()], on_unseen_rows,
                curve);
  }
  Random random = runtime.random("size");
  const std::size_t size = best_size(curve, plan.epsilon, random);

  const Order& pooled = ballots.front().order;
  const Subset answer = plan.top_of(pooled, size);
  std::map<std::size_t, double> front;
  for (std::size_t i = 0; i < plan.sizes.size(); ++i) front[plan.sizes[i]] = scores[i].value;
  if (!front.contains(size)) {
    const Runtime step = runtime.step("answer", 0.97, 1);
    front[size] = problem.score({{answer}}, step).front().value;
  }
  Choice choice{.chosen = {answer, {front[size]}},
                .search_rows = rows.size(),
                .swarm_rows = plan.swarm_sample.rows.size()};
  for (const auto& [count, value] : front) {
    choice.front.push_back({plan.top_of(pooled, count), {value}});
  }
  return choice;
}

}  // namespace swarmsift
