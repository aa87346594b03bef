#include "read/remarks.hpp"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <limits>

#include "read/words.hpp"

namespace swarmsift::reading {
namespace {

bool is_constant(const Column& column) {
  const auto first = std::find_if_not(column.cells.begin(), column.cells.end(), is_missing);
  // Among categories, a missing cell is information: Weka marks absent items so.
  if (column.kind == ColumnKind::categorical && first != column.cells.end()) {
    return std::all_of(column.cells.begin(), column.cells.end(),
                       [&](double cell) { return cell == *first; });
  }
  return std::all_of(first, column.cells.end(),
                     [&](double cell) { return is_missing(cell) || cell == *first; });
}

bool each_category_has_one_class(const Column& column, const Labels& labels) {
  if (column.categories.size() * 2 > labels.size()) return false;
  Labels class_of(column.categories.size() + 1, no_label);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    const double cell = column.cells[row];
    std::uint32_t& seen =
        is_missing(cell) ? class_of.back() : class_of[static_cast<std::size_t>(cell)];
    if (seen != no_label && seen != labels[row]) return false;
    seen = labels[row];
  }
  return true;
}

// Looks at every `step`th row.
bool class_ranges_are_apart(const Column& column, const TableData& table, std::size_t step) {
  constexpr double far = std::numeric_limits<double>::infinity();
  std::vector<std::pair<double, double>> ranges(table.classes.size(), {far, -far});
  std::size_t missing = 0;
  for (std::size_t row = 0; row < table.labels.size(); row += step) {
    const double cell = column.cells[row];
    if (is_missing(cell)) {
      ++missing;
      continue;
    }
    auto& [low, high] = ranges[table.labels[row]];
    low = std::min(low, cell);
    high = std::max(high, cell);
  }
  std::sort(ranges.begin(), ranges.end());
  if (step == 1 && (missing * 2 > table.labels.size() || ranges[1].first == far)) return false;
  return std::adjacent_find(ranges.begin(), ranges.end(), [](const auto& a, const auto& b) {
           return a.second >= b.first;
         }) == ranges.end();
}

bool gives_away_label(const Column& column, const TableData& table) {
  constexpr std::size_t fewest_rows = 10;
  if (table.labels.size() < fewest_rows) return false;
  if (column.kind == ColumnKind::categorical)
    return each_category_has_one_class(column, table.labels);
  // A few rows clear nearly every column.
  return class_ranges_are_apart(column, table, table.labels.size() / 32 + 2) &&
         class_ranges_are_apart(column, table, 1);
}

// What is left of a value without its letter case, letter width and a closing full stop.
std::string likeness(std::string_view value) {
  if (value.ends_with('.')) value.remove_suffix(1);
  UErrorCode status = U_ZERO_ERROR;
  std::string folded;
  return icu::Normalizer2::getNFKCCasefoldInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(value), status)
      .toUTF8String(folded);
}

void remark_on_look_alikes(const std::string& name, const std::vector<std::string>& values,
                           Notes& notes) {
  Words seen;
  for (std::size_t v = 0; v < values.size(); ++v) {
    if (seen.add(likeness(values[v])) < v) {
      return notes.remark(
          name, "some values differ only in letter case or another detail, and were kept apart.");
    }
  }
}

}  // namespace

void add_remarks(const TableData& table, Notes& notes) {
  remark_on_look_alikes(table.label_name, table.classes, notes);
  for (const Column& column : table.features) {
    remark_on_look_alikes(column.name, column.categories, notes);
    if (is_constant(column)) {
      notes.remark(column.name, "constant, so of no use in telling the classes apart.");
    } else if (gives_away_label(column, table)) {
      notes.remark(column.name,
                   "alone gives away the label. If it is a copy of the label, or is known only "
                   "afterwards, leave it out with --ignore.");
    }
  }
}

}  // namespace swarmsift::reading
