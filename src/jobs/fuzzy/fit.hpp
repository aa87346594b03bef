#pragma once

#include "jobs/fuzzy/finish.hpp"
#include "swarmsift/fuzzy.hpp"

namespace swarmsift::fuzzy {

/// The most rows that shape the rules. A taller table is sampled.
std::size_t most_search_rows(const FuzzyOptions& options);

/// Learns one rule base. If it is cut short, it gives the best so far: a pruned base, or the
/// weightiest cells of the best grid. Throws Stopped if no grid was scored.
Finished fit(const View& training, const FuzzyOptions& options, const Runtime& runtime);

}  // namespace swarmsift::fuzzy
