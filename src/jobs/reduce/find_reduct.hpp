#pragma once

#include <vector>

#include "jobs/reduce/decision_table.hpp"
#include "jobs/reduce/tasks.hpp"
#include "swarmsift/reduce.hpp"

namespace swarmsift {

struct FoundReducts {
  /// The smallest reducts that were seen, all of one size. The first is the answer.
  std::vector<Subset> reducts;
  FoundBy found_by = FoundBy::core;
  Subset core;
  std::size_t lower_bound = 0;
  /// The algorithm's own subset.
  std::size_t swarm_size = 0;
  std::size_t swarm_positive_rows = 0;
};

/// Improves on the greedy reduct for as long as there is time.
FoundReducts find_reduct(const DecisionTable& table, const GreedyReduct& baseline,
                         const ReduceOptions& options, const Runtime& runtime);

}  // namespace swarmsift
