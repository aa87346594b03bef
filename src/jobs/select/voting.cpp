#include "jobs/select/voting.hpp"

#include <algorithm>
#include <cmath>

namespace swarmsift {
namespace {

// A place at the top of the ranking, against the swarm's two votes.
constexpr double ranking_vote = 0.5;
// Among thousands of features, a swarm can fit noise as well as it fits the signal. So there, a
// feature whose relevance is this many times the highest that chance gives gets both votes
// outright.
constexpr double beyond_doubt = 1.6;

std::vector<double> votes_of(const RankedSwarm& swarm, const RankedFeatures& ranking,
                             double counted_width) {
  std::vector<double> votes = swarm.votes();
  for (std::size_t rank = 0; rank < ranking.order.size(); ++rank) {
    double& vote = votes[ranking.order[rank]];
    vote += ranking_vote * std::exp(-static_cast<double>(rank) / counted_width);
    if (rank < ranking.certain) vote += 2;
  }
  return votes;
}

}  // namespace

RankedFeatures ranked_by(const std::vector<double>& relevance) {
  if (relevance.size() <= default_most_features) return {order_by(relevance)};
  const double bar = beyond_doubt * std::sqrt(2 * std::log(static_cast<double>(relevance.size())));
  const auto certain = std::ranges::count_if(relevance, [&](double z) { return z > bar; });
  return {order_by(relevance), static_cast<std::size_t>(certain)};
}

std::vector<Ballot> cast_ballots(const ConsensusPlan& plan, const std::vector<RankedSwarm>& swarms,
                                 const Rankings& rankings) {
  std::vector<Ballot> ballots(1);
  std::vector<double> pooled(plan.space.width());
  for (std::size_t island = 0; island < swarms.size(); ++island) {
    const std::vector<double> votes =
        votes_of(swarms[island], rankings[island], plan.counted_width());
    for (std::size_t d = 0; d < votes.size(); ++d) pooled[d] += votes[d];
    ballots.push_back({order_by(votes), plan.islands[island].view.rows});
  }
  ballots.front() = {order_by(pooled), plan.swarm_sample.rows};
  return ballots;
}

}  // namespace swarmsift
