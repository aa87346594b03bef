#pragma once

#include "jobs/rules/draft.hpp"

namespace swarmsift::rules {

/// In positions of the training set.
struct CoveringOptions {
  /// A rule's precision is blended with its class's share, as if that came from so many rows.
  double prior_rows = 0.0;
  /// The correct rows that each of its conditions costs.
  double condition_cost = 0.0;
  /// A rule needs more correct rows than this.
  double least_rows = 0.0;
  /// A class that gets no rules, so that it is left for the default.
  std::optional<std::uint32_t> spared;
  /// No new round starts once the list is so long.
  std::size_t enough_rules = SIZE_MAX;
};

/// Appends the best rule of any class for those of the rows that are still uncovered, until no rule
/// is worth having. If the finder throws, the draft holds the list so far and its default.
void cover(Draft& draft, const TrainingSet& set, RowSet rows, const CoveringOptions& options,
           const Finder& finder, Random& random);

}  // namespace swarmsift::rules
