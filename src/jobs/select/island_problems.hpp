#pragma once

// The pool's tasks in the default selector, in the order in which they run.

#include <vector>

#include "evaluate/cross_validation.hpp"
#include "swarms/ranked_swarm.hpp"

namespace swarmsift {

class Problems;

/// Each island's `relevance` of the features. Throws Stopped if it is cut short.
std::vector<std::vector<double>> rank_on_islands(const std::vector<Subsample>& islands,
                                                 const Subset& features, const Runtime& runtime);

void add_select_problems(Problems& problems);

}  // namespace swarmsift
