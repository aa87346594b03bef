#pragma once

// The heavy steps of finding a reduct, as tasks for the pool. All but the search throw Stopped if
// they are cut short.

#include <functional>
#include <vector>

#include "jobs/reduce/proof.hpp"
#include "jobs/reduce/reduct_search.hpp"
#include "swarmsift/runtime.hpp"

namespace swarmsift {

class Problems;

/// What the greedy method makes of a table.
struct GreedyReduct {
  std::size_t greedy_size = 0;
  /// The greedy subset, pruned.
  Subset reduct;
  Subset core;
  /// All attributes or, on a wide table, the reduct and the most promising others.
  Subset shortlist;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, greedy_size, reduct, core, shortlist);
  }
};

/// An entry for each feature, which is empty for a categorical one.
std::vector<Cuts> run_discretiser(const View& sample, const Runtime& runtime);
GreedyReduct run_greedy(const DecisionTable& table, const Runtime& runtime);
Proof run_proof(const DecisionTable& table, const GreedyReduct& baseline, std::uint64_t work,
                const Runtime& runtime);
void run_search(ReductSearch& search, const DecisionTable& table, const Runtime& runtime);
/// A reduct from each subset, by `complete` and `prune`.
using Repairer = std::function<std::vector<Subset>(const std::vector<Subset>&)>;
Repairer open_repair(const DecisionTable& table, const Runtime& runtime);

void add_reduce_problems(Problems& problems);

}  // namespace swarmsift
