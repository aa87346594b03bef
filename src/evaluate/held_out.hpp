#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evaluate/assess.hpp"
#include "swarmsift/random.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// What one fit said of its test rows.
struct TestedRows {
  std::size_t run = 0;
  Rows rows;
  TestPredictions said;
};

/// How the fits that were tested differ from the job's answer, if they only stand for it.
struct StandIns {
  /// The mean for a fit.
  double training_rows = 0.0;
  /// The answer's score less theirs, on rows that both have seen, if that was measured.
  double shift = 0.0;
};

/// Pools the predictions for rows of `table`. The intervals come from resampling rows with their
/// copies or, if `group` names a column that the table has set aside, whole groups.
HeldOut summarise(const Table& table, const std::vector<TestedRows>& tested, Metric metric,
                  const std::string& group, const std::optional<StandIns>& stand_ins,
                  Random& random);

}  // namespace swarmsift
