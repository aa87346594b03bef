#pragma once

#include <cstddef>
#include <vector>

#include "jobs/select/consensus_plan.hpp"
#include "swarms/ranked_swarm.hpp"

namespace swarmsift {

/// One island's ranking of the features, of which the first `certain` are beyond doubt.
struct RankedFeatures {
  Order order;
  std::size_t certain = 0;
};

/// One for each island.
using Rankings = std::vector<RankedFeatures>;

RankedFeatures ranked_by(const std::vector<double>& relevance);

/// An order of the features, and the rows that it was made from, ascending.
struct Ballot {
  Order order;
  Rows seen;
};

/// The order of the islands' pooled votes, and then that of each island's own. A feature's votes
/// come from the subsets that the swarm liked, and from its place in the ranking.
std::vector<Ballot> cast_ballots(const ConsensusPlan& plan, const std::vector<RankedSwarm>& swarms,
                                 const Rankings& rankings);

}  // namespace swarmsift
