#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/packing.hpp"

namespace swarmsift::reading {

/// What the sheets of a workbook share.
struct SharedParts {
  std::vector<std::string> strings;
  /// A workbook stores dates as plain numbers, and tells them by the cell's style.
  std::vector<bool> is_date_style;
  bool counts_from_1904 = false;
};

std::vector<std::string> read_shared_strings(ZipArchive& archive, const std::string& part);

/// How much of a table the top of a sheet shows.
enum class Contents : std::uint8_t { nothing, some_cells, table };
Contents sheet_contents(ZipArchive& archive, const std::string& part, const SharedParts& shared);

/// The sheet as comma-separated text, with a line for each row, and its texts in quotes.
std::string sheet_as_csv(ZipArchive& archive, const std::string& part, const SharedParts& shared);

}  // namespace swarmsift::reading
