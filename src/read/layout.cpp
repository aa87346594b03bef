#include "read/layout.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "read/cell.hpp"
#include "read/names.hpp"
#include "read/raw_table.hpp"
#include "read/written.hpp"

namespace swarmsift::reading {
namespace {

std::size_t distinct_cells(std::span<const std::string_view> cells) {
  Words seen;
  for (const std::string_view cell : cells) {
    if (!cell.empty()) seen.add(cell);
  }
  return seen.size();
}

// How a record compares with the rows below it.
struct Fit {
  // Its cells in the columns that hold numbers.
  std::size_t numbers = 0;
  std::size_t words = 0;
  // Its cells in the other columns: values that come again, or do not although others do.
  std::size_t recurring = 0;
  std::size_t novel = 0;
};

class LayoutFinder {
 public:
  LayoutFinder(const Head& head, const ReadOptions& options, const Words& expected)
      : head_(head), records_(head.records()), options_(options), expected_(expected) {
    std::vector<int> balance(head.width());
    for (const Record& record : head.body().last(std::min<std::size_t>(head.body().size(), 12))) {
      if (record.size() != head.width()) continue;
      most_filled_ = std::max(most_filled_, filled_cells(record));
      last_column_used_ |= !record.back().empty();
      for (std::size_t c = 0; c < record.size(); ++c) {
        if (looks_like_number(record[c])) {
          ++balance[c];
        } else if (!means_missing_number(record[c])) {
          --balance[c];
        }
      }
    }
    for (const int count : balance) numeric_.push_back(count > 0);
  }

  Layout find(const std::string& file) const {
    const bool plain = options_.skip_lines || options_.transpose || options_.header == false;
    Layout layout{.header = plain ? std::nullopt : header_of_words()};
    if (!layout.header) {
      std::size_t& first = layout.first_row;
      while (!options_.skip_lines && first + 1 < records_.size() && is_title(first)) ++first;
      const bool header = options_.header      ? *options_.header
                          : options_.transpose ? names_samples(first)
                                               : names_columns(first, file);
      if (!header) {
        const Fit fit = fit_of(first);
        layout.doubtful = !options_.header && !options_.transpose && fit.novel > fit.recurring;
        return layout;
      }
      layout.header = first;
    }
    layout.first_row = *layout.header + 1;
    while (!options_.transpose && layout.first_row < *layout.header + 3 &&
           layout.first_row + 1 < records_.size() && holds_units(layout.first_row)) {
      ++layout.first_row;
    }
    layout.short_header = is_short(*layout.header) && has_row_names(layout.first_row);
    return layout;
  }

 private:
  bool is_short(std::size_t r) const {
    return records_[r].size() + 1 == head_.width() && last_column_used_;
  }

  bool is_dense(std::size_t r) const { return filled_cells(records_[r]) * 2 > most_filled_; }

  // The cells of a column from a record on.
  Record column_from(std::size_t first, std::size_t c) const {
    Record cells;
    for (const Record& record : std::span(records_).subspan(first)) {
      if (c < record.size() && !record[c].empty()) cells.push_back(record[c]);
    }
    return cells;
  }

  Fit fit_of(std::size_t r) const {
    Fit fit;
    const std::size_t shift = is_short(r) ? 1 : 0;
    for (std::size_t c = shift; c < std::min(records_[r].size() + shift, head_.width()); ++c) {
      const std::string_view cell = records_[r][c - shift];
      if (means_missing_number(cell)) continue;
      if (numeric_[c]) {
        ++(looks_like_number(cell) ? fit.numbers : fit.words);
      } else if (const Record below = column_from(r + 1, c);
                 std::count(below.begin(), below.end(), cell) > 0) {
        ++fit.recurring;
      } else if (!below.empty() && distinct_cells(below) * 3 <= below.size()) {
        ++fit.novel;
      }
    }
    return fit;
  }

  // Of the records that put words above columns of numbers, the one that tells most columns apart:
  // those before it are titles or group names, and those after it units.
  std::optional<std::size_t> header_of_words() const {
    std::optional<std::size_t> header;
    std::size_t most = 0;
    for (std::size_t r = 0; r + 1 < records_.size(); ++r) {
      if (!is_dense(r)) continue;
      const Fit fit = fit_of(r);
      const bool full = records_[r].size() >= head_.width() || is_short(r);
      if (fit.words <= fit.numbers || (header && fit.numbers + fit.recurring > 0 && full)) {
        if (full) break;
      } else if (const std::size_t distinct = distinct_cells(records_[r]); distinct > most) {
        header = r;
        most = distinct;
      }
    }
    return header;
  }

  bool is_title(std::size_t r) const {
    const Record& record = records_[r];
    if (is_dense(r) || has_expected_names(r)) return false;
    if (record.size() != head_.width()) return true;
    if (record[0].empty() && filled_cells(record) + 1 == record.size()) return false;
    const Fit fit = fit_of(r);
    return fit.words > 0 || (fit.numbers + fit.recurring == 0 &&
                             !std::all_of(record.begin(), record.end(), means_missing_number));
  }

  bool holds_units(std::size_t r) const {
    const Fit fit = fit_of(r);
    return fit.words >= 2 && fit.numbers + fit.recurring == 0;
  }

  bool has_row_names(std::size_t first_row) const {
    const auto rows = std::span(records_).subspan(first_row);
    if (rows.empty() || rows[0].size() != head_.width()) return false;
    const Record names = column_from(first_row, 0);
    const auto is_measurement = [](std::string_view cell) {
      const auto number = parse_number(cell);
      return number && *number != std::floor(*number);
    };
    const auto repeats = rows.size() - distinct_cells(names);
    // R numbers the copies in a resample: 12, 12.1. Genes may come twice.
    return (repeats == 0 || options_.transpose) &&
           std::count_if(names.begin(), names.end(), is_measurement) * 2 <= std::ssize(names);
  }

  bool has_expected_names(std::size_t r) const {
    const Record& record = records_[r];
    const auto found = std::count_if(record.begin(), record.end(), [&](std::string_view cell) {
      return expected_.find(cell).has_value();
    });
    return record.size() + 1 >= head_.width() &&
           static_cast<std::size_t>(found) * 2 > std::min(expected_.size(), record.size());
  }

  // Whether the numbers of a record run in order as names do (0, 1, 2 from pandas, years,
  // wavelengths), and are unlike the values below them.
  bool is_numbered(std::size_t r, const Fit& fit) const {
    std::vector<double> numbers;
    std::size_t unlike = 0;
    for (std::size_t c = 0; c < records_[r].size(); ++c) {
      const auto number = parse_number(records_[r][c]);
      if (!number) continue;
      numbers.push_back(*number);
      const Record below = column_from(r + 1, c);
      const auto any = [&](auto compare) {
        return std::any_of(below.begin(), below.end(), [&](std::string_view cell) {
          const auto value = parse_written_number(cell, cell.find(',') < cell.size() ? ',' : '.');
          return value && compare(value->value, *number);
        });
      };
      if (!any(std::less_equal()) || !any(std::greater_equal())) ++unlike;
    }
    const auto never = [&](auto compare) {
      return std::adjacent_find(numbers.begin(), numbers.end(), compare) == numbers.end();
    };
    if (numbers.size() < 2 || (!never(std::less_equal()) && !never(std::greater_equal())))
      return false;
    if (fit.words + fit.novel > fit.recurring) return true;
    const bool counts = (numbers[0] == 0 || numbers[0] == 1) &&
                        never([](double a, double b) { return b != a + 1; });
    const bool stands_out = unlike * 2 > numbers.size() && records_.size() - r > 4;
    return fit.recurring == 0 &&
           (counts ? numbers.size() >= 5 || stands_out : numbers.size() >= 8 && stands_out);
  }

  bool names_columns(std::size_t r, const std::string& file) const {
    const Record& record = records_[r];
    const Fit fit = fit_of(r);
    if (has_expected_names(r) && distinct_cells(record) == filled_cells(record)) return true;
    if (fit.words > 0 && fit.words >= fit.numbers) return true;
    const auto names_label = [](std::string_view cell) {
      return label_name_rank(cell).has_value();
    };
    if (fit.recurring == 0 && records_.size() > 2 &&
        std::any_of(record.begin(), record.end(), names_label))
      return true;
    if (is_numbered(r, fit)) return true;
    if (fit.words > 0) {
      refuse_input(
          "{}, line {}: words and numbers above columns of numbers. Give --header yes if this is "
          "the header, or correct the words if it is data.",
          file, head_.place(r).line);
    }
    if (fit.numbers > 0) return false;
    if (fit.novel != fit.recurring) return fit.novel > fit.recurring;
    return expected_.empty() || !position_in_name(expected_[0]);
  }

  bool names_samples(std::size_t r) const {
    const Record& record = records_[r];
    if (record[0].empty() || is_short(r) || !options_.labels_file.empty()) return true;
    if (is_identifier_name(record[0]) || may_be_identifier_name(record[0])) return true;
    const auto cells = std::span(record).subspan(1);
    if (label_name_rank(record[0]) || expected_.find(record[0])) return false;
    return distinct_cells(cells) * 2 > cells.size() &&
           (std::none_of(cells.begin(), cells.end(), looks_like_number) || is_numbered(r, {}));
  }

  const Head& head_;
  const std::vector<Record>& records_;
  const ReadOptions& options_;
  const Words& expected_;
  std::vector<bool> numeric_;
  std::size_t most_filled_ = 0;
  bool last_column_used_ = false;
};

}  // namespace

Layout find_layout(const Head& head, const ReadOptions& options, const Words& expected,
                   const std::string& file) {
  if (head.records().empty()) return {};
  return LayoutFinder(head, options, expected).find(file);
}

}  // namespace swarmsift::reading
