#include "cells.hpp"

#include <algorithm>
#include <numeric>

#include "gil.hpp"
#include "io/inspection.hpp"
#include "io/limits.hpp"
#include "io/roles.hpp"

namespace swarmsift::python {
namespace {

using reading::Declared;
using reading::RawColumn;

// A NaN's spare bits would be taken for a word's number.
double number_cell(double number, const RawColumn& column) {
  if (std::isfinite(number)) return number + 0.0;
  if (is_missing(number)) return missing_cell;
  reading::refuse_input("column {} contains infinity. Correct it, or use NaN for a missing cell.",
                        shown(column.name));
}

double value_cell(py::handle value, RawColumn& column) {
  if (value.is_none()) return missing_cell;
  // As text, a boolean is a word and a long integer keeps its digits.
  if (!py::isinstance<py::str>(value) && !py::isinstance<py::int_>(value)) {
    return number_cell(py::float_(py::reinterpret_borrow<py::object>(value)), column);
  }
  const std::string text = py::str(value);
  return column.declared == Declared::nominal
             ? reading::word_cell(column.words.add(text))
             : column.cell_for(reading::trimmed(text), '.', reading::Spelling::kept);
}

Rows first_row_of_each_class(const Table& table) {
  Rows rows(table.classes().size());
  for (std::uint32_t row = table.row_count(); row-- > 0;) rows[table.labels()[row]] = row;
  return rows;
}

Texts texts_at(const Texts& texts, const Positions& positions) {
  Texts taken;
  for (const std::size_t position : positions) taken.push_back(texts.at(position));
  return taken;
}

}  // namespace

Cells::Cells(const Texts& names, std::size_t rows, std::optional<std::size_t> label)
    : raw_{.file = "X", .form = "in memory", .declared_label = label} {
  reading::MemoryBudget(raw_.file, 0).check_table(rows, names.size());
  raw_.origins.resize(rows);
  std::iota(raw_.origins.begin(), raw_.origins.end(), 0U);
  raw_.columns.reserve(names.size());
  for (std::uint32_t c = 0; c < names.size(); ++c) {
    // Labels and groups are taken at their word, so that "NA" can be one.
    const Declared declared = label && c >= *label ? Declared::nominal : Declared::nothing;
    raw_.columns.push_back({.declared = declared, .position = c + 1, .name = names[c]});
  }
}

void Cells::set_numbers(const Positions& positions, const py::array_t<double>& numbers) {
  const auto matrix = numbers.unchecked<2>();
  const std::size_t rows = raw_.row_count();
  if (std::cmp_not_equal(matrix.shape(0), rows) ||
      std::cmp_not_equal(matrix.shape(1), positions.size())) {
    throw std::invalid_argument("the numbers do not have the table's shape.");
  }
  const WithoutGil released;
  for (const std::size_t position : positions) raw_.columns.at(position).cells.resize(rows);
  // A band of rows stays in the cache while its columns are taken in turn.
  constexpr std::size_t band = 256;
  for (std::size_t first = 0; first < rows; first += band) {
    const std::size_t last = std::min(first + band, rows);
    for (std::size_t c = 0; c < positions.size(); ++c) {
      RawColumn& column = raw_.columns[positions[c]];
      for (std::size_t row = first; row < last; ++row) {
        column.cells[row] = number_cell(matrix(row, c), column);
      }
    }
  }
}

void Cells::set_values(std::size_t position, const py::list& values,
                       const std::optional<py::array_t<std::int64_t>>& codes) {
  RawColumn& column = raw_.columns.at(position);
  std::vector<double> cells;
  cells.reserve(values.size());
  for (const py::handle value : values) cells.push_back(value_cell(value, column));
  if (codes) {
    const auto code = codes->unchecked<1>();
    column.cells.resize(code.size());
    for (py::ssize_t row = 0; row < code.size(); ++row) {
      column.cells[row] = code(row) < 0 ? missing_cell : cells.at(code(row));
    }
  } else {
    column.cells = std::move(cells);
  }
  if (column.cells.size() != raw_.row_count()) {
    throw std::invalid_argument("the values do not have the table's length.");
  }
}

// The reader would leave such rows out, but an estimator is given only what it should learn from.
void Cells::require_labels() const {
  const std::vector<bool> missing = raw_.columns.at(raw_.declared_label.value()).missing_cells();
  if (const auto gap = std::find(missing.begin(), missing.end(), true); gap != missing.end()) {
    reading::refuse_input("y is NaN, missing or blank in row {}. Leave such rows out.",
                          gap - missing.begin());
  }
}

Training Cells::read(const std::optional<Positions>& categorical, const Positions& keep,
                     const Texts& missing, std::map<std::string, std::string> roles) {
  require_labels();
  reading::Notes renamed;
  raw_.settle_names(renamed);
  Training training{.notes = renamed.lines()};
  for (const RawColumn& column : raw_.columns) training.names.push_back(column.name);

  const Texts& names = training.names;
  const std::size_t label = raw_.declared_label.value();
  Texts notes;
  ReadOptions options{
      .label = names[label],
      .categorical = {"all"},
      .keep = texts_at(names, keep),
      .set_aside = Texts(names.begin() + label + 1, names.end()),
      .on_note = [&](const std::string& note) { notes.push_back(note); },
      .missing = missing,
      .task = roles["task"] == "regression" ? Task::regression : Task::classification,
      .weights = roles["weights"],
      .time = roles["time"],
      .positive = roles["positive"]};
  std::erase_if(options.set_aside, [&](const std::string& name) {
    return name == options.weights || name == options.time;
  });
  if (categorical) {
    options.categorical = texts_at(names, *categorical);
    // The one word "all" would mean every column, whatever a column is called.
    if (options.categorical.size() == 1) options.categorical.push_back(options.categorical[0]);
  }
  const Inspection inspection = table_from(std::move(raw_), options);
  // The first note sums up what was read, which is news only if something was left out.
  training.notes.insert(training.notes.end(), notes.begin() + (inspection.left_out.empty() ? 1 : 0),
                        notes.end());
  training.table = inspection.table;
  if (training.table.task() == Task::classification)
    training.class_rows = first_row_of_each_class(training.table);
  return training;
}

bool is_quantity(const py::array_t<double>& numbers) {
  const auto cells = numbers.unchecked<1>();
  RawColumn label;
  for (py::ssize_t row = 0; row < cells.size(); ++row)
    label.cells.push_back(number_cell(cells(row), label));
  return reading::task_of(label, {}) == Task::regression;
}

Table Cells::read_as(const Schema& schema, Texts& notes) {
  Table table = table_from(std::move(raw_), schema,
                           {.on_note = [&](const std::string& note) { notes.push_back(note); }});
  notes.erase(notes.begin());
  return table;
}

}  // namespace swarmsift::python
