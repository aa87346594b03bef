#pragma once

// The heavy steps of finding a reduct, as tasks for the pool. All but the search throw Stopped if
// they are cut short.

#include <vector>

#include "reduce/proof.hpp"
#include "reduce/reduct_search.hpp"
#include "swarmsift/runtime.hpp"

namespace swarmsift {

class Problems;

/// What the greedy method makes of a table.
struct Survey {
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
std::vector<Cuts> run_discretiser(const Sample& sample, const Runtime& runtime);
Survey run_survey(const DecisionTable& table, const Runtime& runtime);
Proof run_proof(const DecisionTable& table, const Survey& survey, std::uint64_t work,
                const Runtime& runtime);
void run_search(ReductSearch& search, const DecisionTable& table, const Runtime& runtime);
/// A reduct from each subset, by `complete` and `prune`.
std::vector<Subset> run_repair(const DecisionTable& table, const std::vector<Subset>& subsets,
                               const Runtime& runtime);

void add_reduce_problems(Problems& problems);

}  // namespace swarmsift
