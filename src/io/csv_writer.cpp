#include "io/csv_writer.hpp"

#include <ostream>

#include "io/cell.hpp"

namespace swarmsift {
namespace {

using namespace reading;

void append_cell(std::string& line, const Column& column, std::size_t row) {
  const double cell = column.cells[row];
  if (is_missing(cell)) return;
  if (column.kind == ColumnKind::numeric) {
    line += number_text(cell);
  } else {
    line += csv_cell(column.categories[static_cast<std::size_t>(cell)]);
  }
}

}  // namespace

std::string csv_cell(std::string_view text) {
  const bool marked = needs_text_mark(text);
  // Any separator is quoted, since a spreadsheet may split the line at another one than ours.
  if (!marked && text.find_first_of(",;|\t\"\r\n") == std::string_view::npos &&
      !text.starts_with('#') && !text.starts_with('!') && !text.starts_with('\'')) {
    return std::string(text);
  }
  std::string cell = marked ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

void write_table(std::ostream& out, const Table& table, const Subset& features) {
  const TableData& data = table.data();
  std::vector<const Column*> columns;
  columns.reserve(data.set_aside.size() + features.size());
  for (const Column& column : data.set_aside) columns.push_back(&column);
  for (const std::uint32_t feature : features) columns.push_back(&data.features[feature]);

  std::string line = data.row_names.empty() ? "" : ",";
  for (const Column* column : columns) line += csv_cell(column->name) + ',';
  out << line << csv_cell(data.label_name) << '\n';
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    line = data.row_names.empty() ? "" : csv_cell(data.row_names[row]) + ',';
    for (const Column* column : columns) {
      append_cell(line, *column, row);
      line += ',';
    }
    if (data.labels[row] != no_label) {
      line += data.values.empty() ? csv_cell(data.classes[data.labels[row]])
                                  : number_text(data.values[row]);
    }
    out << line << '\n';
  }
}

}  // namespace swarmsift
