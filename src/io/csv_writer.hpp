#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// Text as one CSV cell, quoted if need be. What a spreadsheet would run as a formula gets a
/// leading apostrophe, which `read_table` takes off again.
std::string csv_cell(std::string_view text);

/// Writes the row names, the set-aside columns, the given features and the label as CSV.
void write_table(std::ostream& out, const Table& table, const Subset& features);

}  // namespace swarmsift
