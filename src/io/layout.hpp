#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/dialect.hpp"
#include "io/raw_table.hpp"
#include "swarmsift/read.hpp"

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

/// Which of the first records are titles, the header and data.
struct Layout {
  std::optional<std::size_t> header;
  std::size_t first_row = 0;
  /// The header has no cell above the row names, as R writes it.
  bool short_header = false;
  /// The header is unlike the rows, so a line that repeats it is no row.
  bool firm_header = false;
  /// The lines between the header and the rows: declarations, then units.
  Declarations declarations;
  /// The first row may as well be a header.
  bool doubtful = false;
  /// The same, unless its words in these columns come again below the head.
  std::vector<std::size_t> novel_columns;
};

Layout find_layout(const Head& head, const ReadOptions& options, const Expected& expected);

/// All that has to be known of delimited text before its rows are read.
struct TextPlan {
  char separator = ',';
  std::optional<char> decimal_mark;
  Layout layout;
  Place first_row;
  std::size_t header_line = 0;
  /// One for each column, empty where the file has none.
  std::vector<std::string> names;

  bool has_header() const { return layout.header.has_value(); }
  bool has_units() const {
    return has_header() && layout.first_row > *layout.header + 1 + layout.declarations.lines;
  }
};

TextPlan make_plan(const Text& text, const ReadOptions& options, const Expected& expected,
                   Notes& notes);

[[noreturn]] void refuse_doubtful_header(const std::string& file, std::size_t line);

}  // namespace swarmsift::reading
