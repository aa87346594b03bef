#pragma once

// The pool's tasks in the default selector, in the order in which they run.

#include <vector>

#include "classifier/validator.hpp"
#include "swarm/ranked_swarm.hpp"

namespace swarmsift {

class Problems;

/// Each island's `relevance` of the features. Throws Stopped if it is cut short.
std::vector<std::vector<double>> rank_on_islands(const std::vector<Validator>& islands,
                                                 const Subset& features, const Runtime& runtime);

/// Runs each island's swarm on that island's rows.
void search_islands(Islands& search, const std::vector<Validator>& islands, const SvmOptions& svm,
                    const Dominance& dominance, bool smooth, const Runtime& runtime);

/// Cross-validates each subset, and keeps every row's credit. Throws Stopped if it is cut short.
std::vector<CvScore> score_by_row(const Validator& validator, const SvmOptions& svm,
                                  const std::vector<Subset>& subsets, const Runtime& runtime);

void add_island_problems(Problems& problems);

}  // namespace swarmsift
