#pragma once

#include <optional>
#include <span>
#include <vector>

#include "io/raw_table.hpp"
#include "io/splitter.hpp"

namespace swarmsift::reading {

/// What the lines under a header say of the columns: Orange's types and roles, or QIIME's types.
struct Declarations {
  std::size_t lines = 0;
  /// Empty if there are no such lines.
  std::vector<Declared> columns;
  std::optional<std::size_t> label;
};

/// `records` follow the header of a table with `width` columns.
Declarations find_declarations(std::span<const Record> records, std::size_t width);

}  // namespace swarmsift::reading
