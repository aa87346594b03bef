#pragma once

#include <cstddef>
#include <vector>

#include "evaluate/cross_validation.hpp"
#include "swarms/subset_search.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

/// Without --max-features no subset is larger, and a wider table counts as this wide.
inline constexpr std::size_t default_most_features = 250;

/// What the default selector settles before it scores anything: who sees which rows, and what each
/// step may spend.
struct ConsensusPlan {
  SubsetSpace space;
  /// Judges the sizes. Its rows and folds are those that `score` uses.
  Subsample finals;
  /// The rows that the islands share out: those of the finals, or on a tall table fewer.
  View swarm_sample;
  std::vector<Subsample> islands;

  /// The score that one feature must gain.
  double epsilon = 0.0;
  /// The numbers of free features that the finals compare.
  std::vector<std::size_t> sizes;
  /// Both are for all the swarms together.
  std::size_t particles = 0;
  std::size_t swarm_evaluations = 0;

  double counted_width() const;
  /// The first `size` free features of the order, with the required ones.
  Subset top_of(const Order& order, std::size_t size) const;
};

/// Unless it `has_islands`, there is one island, which has all the swarms' rows.
ConsensusPlan plan_consensus(const View& training, const SubsetSpace& space,
                             const SelectOptions& options, bool has_islands,
                             const Runtime& runtime);

}  // namespace swarmsift
