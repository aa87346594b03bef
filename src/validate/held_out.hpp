#pragma once

#include <string>
#include <vector>

#include "swarmsift/random.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// What one fit said of rows that it had not seen.
struct Guesses {
  std::size_t run = 0;
  Rows rows;
  Labels predicted;
  /// Empty, or what the same learner said with every feature.
  Labels with_all_features;
};

/// Pools the guesses about rows of `table`. The intervals come from resampling rows or, if `group`
/// names a column that the table has set aside, whole groups.
HeldOut summarise(const Table& table, const std::vector<Guesses>& guesses, Metric metric,
                  const std::string& group, Random& random);

}  // namespace swarmsift
