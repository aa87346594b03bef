#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/raw_table.hpp"

namespace swarmsift::reading {

/// What a raw column holds, leaving aside its missing cells.
struct ColumnProfile {
  std::size_t filled = 0;
  std::size_t distinct = 0;
  /// Values that only one row has.
  std::size_t singles = 0;
  std::size_t word_cells = 0;
  /// The bytes of the distinct words together.
  std::size_t word_bytes = 0;
  bool fractions = false;
  /// There are words, and nearly all are dates.
  bool dates = false;
};

ColumnProfile profile_of(const RawColumn& column);

/// Turns the words of a column into numbers and missing cells if the column is meant to be numeric,
/// and tells whether it is. Throws InputError for a stray word among numbers.
bool settle_if_numeric(RawColumn& column, const RawTable& table, Notes& notes);

/// The same for a column that has to be numeric: any word that is no number is refused.
void settle_as_numeric(RawColumn& column, const RawTable& table, Notes& notes);

/// Takes the cells of a column that has been settled.
Column numeric_column(RawColumn&& column);

/// The categories are the `known` ones, then the others that occur: numbers by value, then words by
/// their bytes. So the order depends neither on the rows' nor on the file's form.
Column categorical_column(RawColumn column, const std::vector<std::string>& known = {});

/// Adds the column as a categorical one named `name`, unless that name is there already. Throws
/// InputError for a missing cell.
void add_set_aside(std::vector<Column>& set_aside, const RawColumn& column, const RawTable& table,
                   const std::string& name);

/// Makes the column numeric. Throws InputError, which names its `use`, if it holds words.
void settle_as_numbers_for(std::string_view use, RawColumn& column, const RawTable& table,
                           Notes& notes);

/// Throws InputError for a cell that is no number of at least 0. `what` is such as "a weight".
std::vector<double> amounts_in(RawColumn column, const RawTable& table, std::string_view what);

Labels labels_in(const Column& column);
std::vector<std::string> cell_texts(const RawColumn& column);

}  // namespace swarmsift::reading
