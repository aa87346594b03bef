#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/layout.hpp"

namespace swarmsift::reading {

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
