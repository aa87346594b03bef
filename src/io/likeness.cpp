#include "io/likeness.hpp"

#include <algorithm>
#include <ranges>

#include "io/written.hpp"

namespace swarmsift::reading {
namespace {

// Such as 12 or <0.05.
bool is_measurement(std::string_view cell) {
  const bool is_bound = cell.starts_with('<') || cell.starts_with('>');
  return looks_like_number(is_bound ? cell.substr(1) : cell);
}

struct Written {
  double value = 0;
  std::size_t decimals = 0;
};

std::optional<Written> written_in(std::string_view cell) {
  const auto number = parse_written_number(cell, cell.find(',') < cell.size() ? ',' : '.');
  if (!number) return {};
  return Written{number->value,
                 cell.size() - std::min(cell.find_last_of(".,"), cell.size() - 1) - 1};
}

bool is_odd(std::string_view cell, const Record& below) {
  constexpr std::size_t fewest_telling = 4;
  std::vector<Written> others;
  for (const std::string_view other : below) {
    if (const auto number = written_in(other)) others.push_back(*number);
  }
  const auto own = written_in(cell);
  if (!own || others.size() < fewest_telling) return false;
  const auto [low, high] = std::ranges::minmax(others, {}, &Written::value);
  const auto [fewest, most] = std::ranges::minmax(others, {}, &Written::decimals);
  const double range = high.value - low.value;
  return own->value < low.value - range || own->value > high.value + range ||
         own->decimals > most.decimals || (own->decimals == 0 && fewest.decimals > 0);
}

}  // namespace

std::size_t distinct_cells(std::span<const std::string_view> cells) {
  Words seen;
  for (const std::string_view cell : cells) {
    if (!cell.empty()) seen.add(cell);
  }
  return seen.size();
}

ColumnProfiles::ColumnProfiles(const Head& head, const MissingMarks& marks)
    : head_(head), marks_(marks) {
  std::vector<int> balance(head.width());
  for (const Record& record : head.body().last(std::min<std::size_t>(head.body().size(), 12))) {
    if (record.size() != head.width()) continue;
    most_filled_ = std::max(most_filled_, filled_cells(record));
    last_column_used_ |= !record.back().empty();
    for (std::size_t c = 0; c < record.size(); ++c) {
      if (!is_missing(record[c])) balance[c] += is_measurement(record[c]) ? 1 : -1;
    }
  }
  for (const int count : balance) numeric_.push_back(count > 0);
  const auto& records = head.records();
  for (const Record& record : records)
    first_alike_.push_back(std::ranges::find(records, record) - records.begin());
}

bool ColumnProfiles::is_missing(std::string_view cell) const {
  return means_missing_number(cell) || marks_.has(cell);
}

bool ColumnProfiles::is_short(std::size_t record) const {
  return head_.records()[record].size() + 1 == head_.width() && last_column_used_;
}

bool ColumnProfiles::is_dense(std::size_t record) const {
  return filled_cells(head_.records()[record]) * 2 > most_filled_;
}

Record ColumnProfiles::cells_below(std::size_t record, std::size_t column) const {
  Record cells;
  for (std::size_t r = record + 1; r < head_.records().size(); ++r) {
    const Record& row = head_.records()[r];
    if (first_alike_[r] != first_alike_[record] && column < row.size() && !is_missing(row[column]))
      cells.push_back(row[column]);
  }
  return cells;
}

Likeness ColumnProfiles::likeness(std::size_t record) const {
  const Record& cells = head_.records()[record];
  Likeness likeness;
  const std::size_t shift = is_short(record) ? 1 : 0;
  for (std::size_t c = shift; c < std::min(cells.size() + shift, head_.width()); ++c) {
    const std::string_view cell = cells[c - shift];
    if (is_missing(cell)) continue;
    const Record below = cells_below(record, c);
    if (numeric_[c] && is_measurement(cell)) {
      ++likeness.numbers;
      likeness.odd_numbers += is_odd(cell, below) ? 1 : 0;
    } else if (std::ranges::find(below, cell) != below.end()) {
      ++likeness.recurring;
    } else if (numeric_[c]) {
      ++likeness.words;
    } else if (!below.empty() && distinct_cells(below) * 3 <= below.size()) {
      likeness.novel.push_back(c);
    } else {
      ++likeness.unique;
    }
  }
  return likeness;
}

}  // namespace swarmsift::reading
