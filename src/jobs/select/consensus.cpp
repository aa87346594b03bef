#include "jobs/select/consensus.hpp"

#include <algorithm>
#include <cmath>

#include "jobs/select/finals.hpp"
#include "jobs/select/island_problems.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

/// None if time runs out.
std::optional<Rankings> rank_features(const ConsensusPlan& plan, const Runtime& runtime) {
  try {
    Rankings rankings;
    for (const auto& scores : rank_on_islands(plan.islands, plan.space.free, runtime)) {
      rankings.push_back(ranked_by(scores));
    }
    return rankings;
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

Rankings random_rankings(const ConsensusPlan& plan, Random random) {
  Rankings rankings(plan.islands.size(), {order_by(std::vector<double>(plan.space.width()))});
  for (RankedFeatures& ranking : rankings) random.shuffle(ranking.order);
  return rankings;
}

Islands make_islands(const ConsensusPlan& plan, const Rankings& rankings,
                     const Dominance& dominance, const SelectOptions& options,
                     const Runtime& runtime) {
  std::vector<RankedSwarm> swarms;
  for (std::size_t island = 0; island < plan.islands.size(); ++island) {
    const auto share_of = [&](std::size_t all) {
      return std::max<std::size_t>(1, (all + island) / plan.islands.size());
    };
    const std::size_t particles = share_of(plan.particles);
    const Budget budget{share_of(plan.swarm_evaluations), options.early_stop ? 3 * particles : 0};
    swarms.emplace_back(plan.space, budget, BitSwarmOptions{particles, options.flight, dominance},
                        rankings[island].order, runtime.random("swarm " + std::to_string(island)));
  }
  return Islands(std::move(swarms));
}

// One island's own best or, if not one subset was scored, the top of its ranking.
Choice best_so_far(const ConsensusPlan& plan, const std::vector<RankedSwarm>& swarms,
                   const std::optional<Rankings>& rankings) {
  for (std::size_t island = 0; island < swarms.size(); ++island) {
    const RankedSwarm& swarm = swarms[island];
    if (swarm.archive().empty()) continue;
    const std::size_t rows = plan.islands[island].view.rows.size();
    return {swarm.smallest_within(plan.epsilon), swarm.front(), rows, rows, true};
  }
  if (!rankings) throw Stopped();
  const auto size = std::min(plan.space.most_bits(),
                             static_cast<std::size_t>(std::ceil(std::sqrt(plan.counted_width()))));
  return {.chosen = {plan.top_of(rankings->front().order, size), {std::nan("")}},
          .is_incomplete = true};
}

}  // namespace

Choice choose_by_consensus(const View& training, const SubsetSpace& space,
                           const SelectOptions& options, const Runtime& runtime,
                           const Additions& additions) {
  const ConsensusPlan plan = plan_consensus(training, space, options, additions.islands, runtime);
  const std::optional<Rankings> ranked =
      additions.ranking ? rank_features(plan, runtime.step("rank", 0, 0.15)) : std::nullopt;
  const Rankings rankings = ranked ? *ranked : random_rankings(plan, runtime.random("orders"));

  const Dominance dominance{plan.epsilon, additions.third_clause};
  Islands search = make_islands(plan, rankings, dominance, options, runtime);
  using enum CrossValidationProblem::Fitness;
  CrossValidationProblem(plan.islands, options.scoring, dominance,
                         additions.smooth_score ? smooth : metric)
      .run(
          search,
          [](IslandSubset subset) {
            return Recipe{std::move(subset.features), {}, subset.island};
          },
          runtime.step("search", 0.15, 0.8));
  const std::vector<RankedSwarm>& swarms = search.swarms();

  Choice choice;
  try {
    choice = additions.islands ? hold_finals(plan, cast_ballots(plan, swarms, rankings),
                                             options.scoring, additions.unseen_sizing, runtime)
                               : best_so_far(plan, swarms, ranked);
    choice.is_incomplete = additions.ranking && !ranked;
  } catch (const Stopped&) {
    choice = best_so_far(plan, swarms, ranked);
  }
  for (const RankedSwarm& swarm : swarms) choice.convergence.push_back(swarm.convergence());
  return choice;
}

}  // namespace swarmsift
