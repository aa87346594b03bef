#pragma once

#include <vector>

#include "swarms/subset_search.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

/// An SVM's cost grows faster than its rows, so on a tall table a search sees only so many.
inline constexpr std::size_t default_swarm_rows = 2000;

/// The result of one search on some training rows.
struct Choice {
  Judged chosen;
  std::vector<Judged> front;
  std::size_t search_rows = 0;
  std::size_t swarm_rows = 0;
  /// Time ran out before the ranking or the finals. If no subset was scored at all, the front is
  /// empty and the score is NaN.
  bool is_incomplete = false;
  std::vector<std::vector<Milestone>> convergence;
};

/// The published AP-PSO and the methods that its paper compares it with. If time runs out it gives
/// the best so far, or throws Stopped if there is none.
Choice choose_by_baseline(const View& training, const SubsetSpace& space,
                          const SelectOptions& options, const Runtime& runtime);

}  // namespace swarmsift
