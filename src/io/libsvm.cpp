#include <algorithm>

#include "io/formats.hpp"

namespace swarmsift::reading {
namespace {

std::string_view take_libsvm_line(std::string_view text, Place& place) {
  const std::string_view line = take_line(text, place);
  return trimmed(line.substr(0, line.find('#')));
}

// The label is left out in some files that are meant for prediction.
std::string_view take_libsvm_label(std::string_view& line) {
  std::string_view rest = line;
  const std::string_view token = take_token(rest);
  if (token.find(':') != std::string_view::npos) return {};
  line = rest;
  return token;
}

struct Entry {
  std::size_t index = 0;
  std::string_view value;
};

std::optional<Entry> parse_entry(std::string_view token) {
  const std::size_t colon = token.find(':');
  if (colon == std::string_view::npos || colon + 1 == token.size()) return {};
  const auto index = parse_index(token.substr(0, colon));
  if (!index) return {};
  return Entry{*index, token.substr(colon + 1)};
}

// Calls `visit` with each entry of a line whose label has been taken.
template <class Visit>
void for_each_entry(std::string_view line, const Text& text, std::size_t number, Visit visit) {
  while (!line.empty()) {
    const std::string_view token = take_token(line);
    if (token.starts_with("qid:")) continue;
    const auto entry = parse_entry(token);
    if (!entry) {
      refuse_input(
          "{}, line {}: {} is not of the form index:value. Correct it or, if this is no LIBSVM "
          "file, give --format delimited.",
          text.name(), number, shown(token));
    }
    if (entry->index >= max_columns || token.size() > max_cell_bytes) {
      refuse_input(
          "{}, line {}: {} is past the limit of {} columns and {} in a cell. Number the features "
          "from 1, with no large gaps.",
          text.name(), number, shown(token), max_columns, size_text(max_cell_bytes));
    }
    visit(*entry);
  }
}

// Calls `visit` with the number, the label and the rest of each line that holds a row.
template <class Visit>
void for_each_row(const Text& text, Visit visit) {
  for (Place place; place.offset < text.view().size(); text.passed(place.offset)) {
    const std::size_t number = place.line;
    std::string_view line = take_libsvm_line(text.view(), place);
    if (line.empty()) continue;
    const std::string_view label = take_libsvm_label(line);
    visit(number, label, line);
  }
}

struct Extent {
  std::size_t rows = 0;
  std::size_t first_index = 1;
  std::size_t last_index = 0;
};

// A pass of its own, because a small file can describe a table that is far too large.
Extent measure_libsvm(const Text& text) {
  Extent extent;
  for_each_row(text, [&](std::size_t number, std::string_view label, std::string_view line) {
    if (label.find(',') != std::string_view::npos) {
      refuse_input("{}, line {}: {} is a list of labels, but a row can have only one.", text.name(),
                   number, shown(label));
    }
    ++extent.rows;
    for_each_entry(line, text, number, [&](const Entry& entry) {
      extent.first_index = std::min(extent.first_index, entry.index);
      extent.last_index = std::max(extent.last_index, entry.index);
    });
  });
  return extent;
}

}  // namespace

bool looks_like_libsvm(std::string_view text) {
  text = text.substr(0, std::size_t{1} << 20);
  for (Place place; place.offset < text.size();) {
    std::string_view line = take_libsvm_line(text, place);
    const std::string_view label = take_libsvm_label(line);
    if (label.find_first_of(";|") != std::string_view::npos) return false;
    if (line.empty()) {
      if (label.empty() || parse_number(label)) continue;
      return false;
    }
    const std::string_view token = take_token(line);
    const auto entry = parse_entry(token);
    // A time of day such as 09:30 is followed by other cells, not by other entries.
    const std::string_view next = take_token(line);
    return token.starts_with("qid:") ||
           (entry && (parse_number(entry->value) || means_missing_number(entry->value)) &&
            (next.empty() ? label.find(',') == std::string_view::npos
                          : next.find(':') != std::string_view::npos));
  }
  return false;
}

RawTable read_libsvm(const Text& text) {
  const Extent extent = measure_libsvm(text);
  const std::size_t features = extent.last_index + 1 - extent.first_index;
  text.budget().check_table(extent.rows, features + 1);

  RawTable table{.form = "LIBSVM", .declared_label = 0, .has_names = false, .sparse = true};
  table.columns.resize(features + 1);
  table.columns[0] = {.position = 1, .name = "label"};
  for (std::uint32_t c = 1; c <= features; ++c) {
    RawColumn& column = table.columns[c];
    column = {.declared = Declared::numeric,
              .position = c + 1,
              .name = name_for_position(extent.first_index + c - 1)};
    column.cells.reserve(extent.rows);
  }
  for_each_row(text, [&](std::size_t number, std::string_view label, std::string_view line) {
    table.columns[0].add(label, '.');
    for_each_entry(line, text, number, [&](const Entry& entry) {
      RawColumn& column = table.columns.at(entry.index + 1 - extent.first_index);
      if (column.cells.size() > table.row_count()) {
        refuse_input("{}, line {}: index {} comes twice. Remove one.", text.name(), number,
                     entry.index);
      }
      column.cells.resize(table.row_count());
      column.add(entry.value, '.');
    });
    table.origins.push_back(static_cast<std::uint32_t>(number));
  });
  for (RawColumn& column : table.columns) column.cells.resize(table.row_count());
  return table;
}

}  // namespace swarmsift::reading
