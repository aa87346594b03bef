#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evaluate/assess.hpp"
#include "evaluate/intervals.hpp"
#include "swarmsift/random.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// What one fit said of its test rows.
struct TestedRows {
  std::size_t run = 0;
  Rows rows;
  TestPredictions said;
  /// In a table with times, what its training rows would say with no features.
  Predictions guesses;
};

/// The parts, one after another. Their other sizes are left out.
std::pair<View, TestPredictions> pooled(const Table& table, const std::vector<TestedRows>& tested);

/// Gives pooled rows their probabilities, each from a calibration on other rows: on the earlier
/// periods in a table with times, and else on other groups and copies. Each fit tested so many of
/// them in turn.
void calibrate_tested(const View& rows, const std::vector<std::size_t>& fit_sizes,
                      const std::string& group, Predictions& said);

/// Pools the predictions for rows of `table`. The intervals come from resampling rows with their
/// copies or, if `group` names a column that the table has set aside, whole groups.
HeldOut summarise(const Table& table, const std::vector<TestedRows>& tested, Metric metric,
                  const std::string& group, const std::optional<StandIns>& stand_ins,
                  Random& random);

}  // namespace swarmsift
