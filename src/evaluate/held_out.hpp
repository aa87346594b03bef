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
};

/// The parts, one after another. Their sizes' scores are left out.
std::pair<View, TestPredictions> pooled(const Table& table, const std::vector<TestedRows>& tested);

/// `units_of`, by the groups if the table has them.
std::vector<std::uint32_t> tested_units(const View& rows, const std::string& group);

/// Pools the predictions for rows of `table`. The intervals come from resampling rows with their
/// copies or, if `group` names a column that the table has set aside, whole groups.
HeldOut summarise(const Table& table, const std::vector<TestedRows>& tested, Metric metric,
                  const std::string& group, const std::optional<StandIns>& stand_ins,
                  Random& random);

}  // namespace swarmsift
