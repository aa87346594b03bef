#pragma once

#include <optional>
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

/// How the fits that guessed differ from the job's answer, if they only stand for it.
struct StandIns {
  /// The mean for a fit.
  double training_rows = 0.0;
  /// The answer's score less theirs, on rows that both have seen, if that was measured.
  double shift = 0.0;
};

/// Pools the guesses about rows of `table`. The intervals come from resampling rows with their
/// copies or, if `group` names a column that the table has set aside, whole groups.
HeldOut summarise(const Table& table, const std::vector<Guesses>& guesses, Metric metric,
                  const std::string& group, const std::optional<StandIns>& stand_ins,
                  Random& random);

}  // namespace swarmsift
