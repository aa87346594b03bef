#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "io/declarations.hpp"
#include "io/dialect.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::reading {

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

}  // namespace swarmsift::reading
