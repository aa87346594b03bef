#pragma once

#include <cstddef>
#include <vector>

#include "io/cell.hpp"
#include "io/dialect.hpp"
#include "io/raw_table.hpp"

namespace swarmsift::reading {

/// How the cells of a record compare with those below them. A row of data is like them, and a
/// title, a header or a line of units is not. Missing cells say nothing.
struct Likeness {
  /// Words above numbers.
  std::size_t words = 0;
  /// Numbers above numbers, and those of them that are far off or have other decimals.
  std::size_t numbers = 0;
  std::size_t odd_numbers = 0;
  /// Words that come again in their column.
  std::size_t recurring = 0;
  /// The columns whose words come again, but not this record's.
  std::vector<std::size_t> novel;
  /// Words above words that all differ, as names of samples do.
  std::size_t unique = 0;
};

/// The columns of a head, as its last rows show them.
class ColumnProfiles {
 public:
  ColumnProfiles(const Head& head, const MissingMarks& marks);

  bool is_missing(std::string_view cell) const;
  /// Whether a record has no cell above the row names, as R writes a header.
  bool is_short(std::size_t record) const;
  /// Whether a record fills more than half as many cells as a row does.
  bool is_dense(std::size_t record) const;
  /// A column's cells below a record, without the missing ones and that record's repeats.
  Record cells_below(std::size_t record, std::size_t column) const;
  Likeness likeness(std::size_t record) const;

 private:
  const Head& head_;
  const MissingMarks& marks_;
  std::vector<bool> numeric_;
  std::size_t most_filled_ = 0;
  bool last_column_used_ = false;
  /// For each record, the first that has the same cells.
  std::vector<std::size_t> first_alike_;
};

std::size_t distinct_cells(std::span<const std::string_view> cells);

}  // namespace swarmsift::reading
