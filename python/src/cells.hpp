#pragma once

#include <pybind11/numpy.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/raw_table.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift::python {

namespace py = pybind11;

using Positions = std::vector<std::size_t>;
using Texts = std::vector<std::string>;

/// A table to learn from, and how it stands to the caller's columns and labels.
struct Training {
  Table table;
  /// The table's name for each column of the cells, including those that it left out.
  Texts names;
  /// For each class, the first row that has it.
  Rows class_rows;
  Texts notes;
};

/// Columns from Python, on their way through the program's reader. Reading uses them up.
class Cells {
 public:
  /// The label, if there is one, follows the features, and the columns that steer the learning
  /// follow the label.
  Cells(const Texts& names, std::size_t rows, std::optional<std::size_t> label);

  /// `numbers` has a column for each position, in any layout.
  void set_numbers(const Positions& positions, const py::array_t<double>& numbers);
  /// A value is a text, a number or None. Row r has `values[codes[r]]`, and a negative code is a
  /// missing cell. Without codes, it has `values[r]`.
  void set_values(std::size_t position, const py::list& values,
                  const std::optional<py::array_t<std::int64_t>>& codes);

  /// Without a list, every feature is categorical. `roles` may have "task", "positive", and the
  /// names of the columns of "weights" and "time".
  Training read(const std::optional<Positions>& categorical, const Positions& keep,
                const Texts& missing, std::map<std::string, std::string> roles);
  Table read_as(const Schema& schema, Texts& notes);

 private:
  void require_labels() const;

  reading::RawTable raw_;
};

/// Whether the program would read a label of these numbers as a number, not as classes.
bool is_quantity(const py::array_t<double>& numbers);

}  // namespace swarmsift::python
