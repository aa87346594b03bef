#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/cell.hpp"
#include "io/messages.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift::reading {

/// Numbers distinct texts in the order in which they are first seen. The texts share one buffer,
/// so a column of a million identifiers costs no million allocations, and an unused list none.
class Words {
 public:
  std::uint32_t add(std::string_view text);
  std::optional<std::uint32_t> find(std::string_view text) const;

  std::size_t size() const { return ends_.size(); }
  bool empty() const { return ends_.empty(); }
  std::string_view operator[](std::size_t word) const {
    const std::size_t start = word == 0 ? 0 : ends_[word - 1];
    return {letters_.data() + start, ends_[word] - start};
  }

 private:
  std::size_t slot_of(std::string_view text) const;

  std::string letters_;
  std::vector<std::size_t> ends_;
  /// A hash table with linear probing, at most half full. A slot holds a word's number plus one.
  std::vector<std::uint32_t> slots_;
};

/// What the file itself says about a column.
enum class Declared : std::uint8_t {
  nothing,
  numeric,
  /// Its numbers are categories.
  categorical,
  /// The same, and every word is a value, even "NA".
  nominal,
  text,
  date,
  row_names,
  /// Not among KEEL's @inputs.
  unused,
  /// Orange's meta, weight and ignored columns.
  meta,
};

/// What is known of a file before it is read.
struct Expected {
  /// Names that its header would have, if it has one.
  Words names;
  /// The samples that a labels file names.
  Words samples;
  /// The join will settle whether the first line is a header, so a doubt is no fault.
  bool is_labels_file = false;
  /// Set if it holds new rows.
  const Schema* schema = nullptr;
};

/// Whether the text is known to be text, so that 1.10 may be another category than 1.1.
enum class Spelling : bool { free, kept };

/// A cell that is not a number is a NaN whose spare bits hold the number of its word plus one.
/// So a column takes eight bytes a cell, and becomes a Column in place, whatever its kind.
inline double word_cell(std::uint32_t word) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(missing_cell) | (word + 1));
}

inline std::optional<std::uint32_t> word_in(double cell) {
  const auto payload = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(cell));
  if (!is_missing(cell) || payload == 0) return {};
  return payload - 1;
}

/// A column as it stands in the file: numbers, words and empty cells, with no kind yet.
struct RawColumn {
  std::vector<double> cells;
  Declared declared = Declared::nothing;
  /// False if the name was made from the position.
  bool named = true;
  /// From 1.
  std::uint32_t position = 0;
  /// Set only if the file has a line for each column.
  std::uint32_t line = 0;
  /// The numbers that end like 1.234, where the point might part thousands.
  std::uint32_t three_decimals = 0;
  Words words;
  std::string name;

  double cell_for(std::string_view text, char decimal_mark, Spelling spelling = Spelling::free);
  void add(std::string_view text, char decimal_mark, Spelling spelling = Spelling::free) {
    const bool one_digit = text.size() == 1 && is_digit(text[0]);
    cells.push_back(one_digit ? text[0] - '0' : cell_for(text, decimal_mark, spelling));
  }
  /// Unless the file has declared it otherwise.
  void declare_categorical() {
    if (declared == Declared::nothing) declared = Declared::categorical;
  }
  bool is_declared_categorical() const {
    return declared == Declared::categorical || declared == Declared::nominal;
  }
  /// The one spelling that all forms of a cell's value share. Nothing if the cell is missing.
  std::optional<std::string> text_of(double cell) const;
  /// For each cell, whether it has no text.
  std::vector<bool> missing_cells() const;
  bool is_empty() const;
};

/// What a format's reader gives, and all that the later steps know of the file.
struct RawTable {
  std::string file;
  /// Such as "comma-separated, no header".
  std::string form;
  std::vector<RawColumn> columns;
  /// The line of each row or, in a transposed file, its column.
  std::vector<std::uint32_t> origins;
  /// Empty, or the weight that the file itself gives each row.
  std::vector<double> weights;
  /// Where the rows of delimited text start, blank or not. Zero for other files.
  std::uint32_t first_line = 0;
  /// Rows of bare separators, ascending.
  Rows blank_rows;
  std::optional<std::size_t> declared_label;
  bool has_names = true;
  bool has_units = false;
  /// A column that the file does not mention is all zeros.
  bool sparse = false;
  bool transposed = false;
  char decimal_mark = '.';
  /// False if nothing in the file tells whether 1,234 is about one or about a thousand.
  bool decimal_mark_known = true;

  std::size_t row_count() const { return origins.size(); }
  bool is_blank_row(std::uint32_t row) const { return std::ranges::binary_search(blank_rows, row); }
  /// The columns, without those that only separators at the ends of the lines make.
  std::size_t filled_width() const;
  /// The file, line and column of a cell.
  std::string where(const RawColumn& column, std::size_t row) const;
  /// Leaves the given rows, in the given order. `no_row` stands for a row of missing cells.
  void take_rows(const Rows& rows);
  /// Tidies the names, names the nameless by position, and numbers the repeats: a, a.1, a.2.
  void settle_names(Notes& notes);
};

inline constexpr std::uint32_t no_row = no_label;

/// The name of a column that has none.
std::string name_for_position(std::size_t position);
std::optional<std::size_t> position_in_name(std::string_view name);

/// The user's own marks of a missing cell. A number matches by value, so -999 covers -999.0.
class MissingMarks {
 public:
  explicit MissingMarks(const std::vector<std::string>& marks);

  bool has(std::string_view text, char decimal_mark = '.') const;
  /// Empties the cells that hold a mark or, with a note, a spreadsheet's error.
  void apply(RawTable& table, Notes& notes) const;

 private:
  bool has(double number) const;

  Words words_;
  std::vector<double> numbers_;
};

}  // namespace swarmsift::reading
