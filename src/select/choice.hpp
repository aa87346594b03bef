#pragma once

#include <vector>

#include "swarm/subset_search.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

/// The result of one search on some training rows.
struct Choice {
  Judged chosen;
  std::vector<Judged> front;
  std::size_t search_rows = 0;
  std::size_t swarm_rows = 0;
};

/// If time runs out it gives the best so far, or throws Stopped if there is none.
Choice choose_features(const Sample& training, const SubsetSpace& space,
                       const SelectOptions& options, const Runtime& runtime);

}  // namespace swarmsift
