#pragma once

#include <vector>

#include "io/raw_table.hpp"

namespace swarmsift::reading {

/// For a column of numbers, dates or times of day, a number for each row that orders them. Throws
/// InputError for any other cell, and if the order depends on which of day, month and year comes
/// first.
std::vector<double> times_in(RawColumn column, const RawTable& table);

}  // namespace swarmsift::reading
