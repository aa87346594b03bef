#include "io/remarks.hpp"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "data/leaks.hpp"
#include "io/raw_table.hpp"

namespace swarmsift::reading {
namespace {

bool is_constant(const Column& column) {
  const auto first = std::ranges::find_if_not(column.cells, is_missing);
  // Among categories, a missing cell is information: Weka marks absent items so.
  if (column.kind == ColumnKind::categorical && first != column.cells.end()) {
    return std::ranges::all_of(column.cells, [&](double cell) { return cell == *first; });
  }
  return std::all_of(first, column.cells.end(),
                     [&](double cell) { return is_missing(cell) || cell == *first; });
}

std::string_view remark_on(Leak leak) {
  if (leak == Leak::counter) {
    return "numbers the rows, like a counter, so it tells nothing of new ones. Unless it is a "
           "measurement, leave it out with --ignore.";
  }
  if (leak == Leak::gaps) {
    return "alone gives away a class, by which of its cells are missing. If it is filled in only "
           "afterwards, leave it out with --ignore.";
  }
  return "alone gives away the label. If it is a copy of the label, or is known only afterwards, "
         "leave it out with --ignore.";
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
  const std::vector<Leak> leaks = find_leaks(table);
  for (std::size_t f = 0; f < leaks.size(); ++f) {
    const Column& column = table.features[f];
    remark_on_look_alikes(column.name, column.categories, notes);
    if (is_constant(column)) {
      notes.remark(column.name, table.values.empty()
                                    ? "constant, so of no use in telling the classes apart."
                                    : "constant, so of no use.");
    } else if (leaks[f] != Leak::none) {
      notes.remark(column.name, remark_on(leaks[f]));
    }
  }
  const auto steers_splits = [](const Column& column) {
    return column.kind == ColumnKind::categorical;
  };
  if (std::ranges::none_of(table.set_aside, steers_splits) && has_alike_neighbours(table)) {
    notes.add(
        "Neighbouring rows are alike, as if in time order, so random splits may inflate the "
        "estimate. Name a column of times in --time, or one of sources in --group.");
  }
}

}  // namespace swarmsift::reading
