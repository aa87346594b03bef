#include "io/layout.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "io/likeness.hpp"
#include "io/roles.hpp"
#include "io/written.hpp"

namespace swarmsift::reading {
namespace {

enum class Verdict : std::uint8_t { data, doubt, header };

std::vector<double> numbers_in(const Record& record) {
  std::vector<double> numbers;
  for (const std::string_view cell : record) {
    if (const auto number = parse_number(cell)) numbers.push_back(*number);
  }
  return numbers;
}

// As years and wavelengths are.
bool is_in_order(const std::vector<double>& numbers) {
  const auto never = [&](auto compare) {
    return std::ranges::adjacent_find(numbers, compare) == numbers.end();
  };
  return numbers.size() >= 2 && (never(std::less_equal()) || never(std::greater_equal()));
}

// How far the numbers count from 0 or 1, as pandas and spreadsheets name columns, or zero if they
// do not. pandas starts again at 0 where two frames were joined.
std::size_t counted_up_to(const std::vector<double>& numbers) {
  if (numbers.empty() || (numbers[0] != 0 && numbers[0] != 1)) return 0;
  std::size_t restart = 0;
  for (std::size_t i = 1; i < numbers.size(); ++i) {
    if (numbers[i] == numbers[i - 1] + 1) continue;
    if (numbers[0] != 0 || numbers[i] != 0 || restart > 0) return 0;
    restart = i;
  }
  return std::max(restart, numbers.size() - restart);
}

class LayoutFinder {
 public:
  LayoutFinder(const Head& head, const ReadOptions& options, const Expected& expected)
      : head_(head),
        records_(head.records()),
        options_(options),
        expected_(expected),
        marks_(options.missing),
        columns_(head, marks_) {}

  Layout find() const {
    const bool plain = options_.skip_lines || options_.transpose || options_.header == false;
    Layout layout{.header = plain ? std::nullopt : header_of_words(), .firm_header = true};
    if (!layout.header) layout = judge_first_record();
    if (!layout.header) return layout;

    const auto below = std::span(records_).subspan(*layout.header + 1);
    if (!options_.transpose) layout.declarations = find_declarations(below, head_.width());
    layout.first_row = *layout.header + 1 + layout.declarations.lines;
    while (layout.first_row < *layout.header + 3 && holds_units(layout.first_row))
      ++layout.first_row;
    layout.short_header = columns_.is_short(*layout.header) && has_row_names(layout.first_row);
    return layout;
  }

 private:
  // Of the records that put words above columns of numbers, the one that tells most columns apart:
  // those before it are titles or group names, and those after it units.
  std::optional<std::size_t> header_of_words() const {
    std::optional<std::size_t> header;
    std::size_t most = 0;
    for (std::size_t r = 0; r + 1 < records_.size(); ++r) {
      if (!columns_.is_dense(r)) continue;
      if (header && find_declarations(std::span(records_).subspan(r), head_.width()).lines > 0)
        break;
      const Likeness like = columns_.likeness(r);
      const bool full = records_[r].size() >= head_.width() || columns_.is_short(r);
      if (like.words <= like.numbers || (header && like.numbers + like.recurring > 0 && full)) {
        if (full) break;
      } else if (const std::size_t distinct = distinct_cells(records_[r]); distinct > most) {
        header = r;
        most = distinct;
      }
    }
    return header;
  }

  Layout judge_first_record() const {
    std::size_t first = 0;
    while (!options_.skip_lines && first + 1 < records_.size() && is_title(first)) ++first;
    const Likeness like = columns_.likeness(first);
    const Verdict verdict = options_.header ? (*options_.header ? Verdict::header : Verdict::data)
                            : options_.transpose ? names_samples(first)
                                                 : names_columns(first, like);
    if (verdict == Verdict::header)
      return {.header = first, .firm_header = like.recurring == 0 && !like.novel.empty()};
    if (expected_.is_labels_file) {
      const bool is_header = !options_.header && (verdict == Verdict::doubt || !like.novel.empty());
      return is_header ? Layout{.header = first} : Layout{.first_row = first};
    }
    if (expected_.schema != nullptr) {
      // Rather a prediction for a title than none for a row with few cells.
      while (first > 0 && records_[first - 1].size() == head_.width() &&
             columns_.likeness(first - 1).words == 0)
        --first;
    }
    Layout layout{.first_row = first, .doubtful = verdict == Verdict::doubt};
    if (!options_.header && !options_.transpose && expected_.schema == nullptr &&
        like.recurring == 0)
      layout.novel_columns = like.novel;
    return layout;
  }

  bool is_title(std::size_t r) const {
    const Record& record = records_[r];
    if (columns_.is_dense(r) || has_expected_names(r)) return false;
    if (record.size() != head_.width()) return true;
    if (record[0].empty() && filled_cells(record) + 1 == record.size()) return false;
    const Likeness like = columns_.likeness(r);
    return like.words > 0 ||
           (like.numbers + like.recurring == 0 && like.unique + like.novel.size() > 0);
  }

  bool holds_units(std::size_t r) const {
    if (options_.transpose || r + 1 >= records_.size()) return false;
    // New rows have units only if the training rows had. Else the words may be cells, such as ND.
    if (const Schema* schema = expected_.schema;
        schema != nullptr && schema->file_form.columns > 0 && !schema->file_form.has_units)
      return false;
    const Likeness like = columns_.likeness(r);
    return like.words >= 2 && like.numbers + like.recurring == 0;
  }

  bool has_row_names(std::size_t first_row) const {
    if (first_row >= records_.size() || records_[first_row].size() != head_.width()) return false;
    Record names;
    for (const Record& row : std::span(records_).subspan(first_row)) names.push_back(row[0]);
    const auto is_fraction = [](std::string_view cell) {
      const auto number = parse_number(cell);
      return number && *number != std::floor(*number);
    };
    // R numbers the copies in a resample: 12, 12.1. Genes may come twice.
    return (distinct_cells(names) == names.size() || options_.transpose) &&
           std::ranges::count_if(names, is_fraction) * 2 <= std::ssize(names);
  }

  bool has_expected_names(std::size_t r) const {
    const Record& record = records_[r];
    std::size_t found = 0;
    for (std::size_t c = 0; c < record.size(); ++c) {
      if (!expected_.names.find(record[c])) continue;
      // A name such as 2 may as well be a value.
      const Record below = parse_number(record[c]) ? columns_.cells_below(r, c) : Record();
      found += std::ranges::count(below, record[c]) == 0 ? 1 : 0;
    }
    return record.size() + 1 >= head_.width() &&
           found * 2 > std::min(expected_.names.size(), record.size());
  }

  // Among other letters, y is a value.
  bool has_label_name(std::size_t r) const {
    const auto is_one_letter = [](std::string_view cell) {
      return cell.size() == 1 && is_letter(cell[0]);
    };
    for (std::size_t c = 0; c < records_[r].size(); ++c) {
      const std::string_view cell = records_[r][c];
      if (names_label(cell) &&
          (cell.size() > 1 || std::ranges::none_of(columns_.cells_below(r, c), is_one_letter)))
        return true;
    }
    return false;
  }

  // Whether the numbers of a record are names, by their order or by being unlike those below.
  Verdict numbers_are_names(std::size_t r, const Likeness& like) const {
    const std::vector<double> numbers = numbers_in(records_[r]);
    const std::size_t count = counted_up_to(numbers);
    const bool odd = like.odd_numbers * 2 > like.numbers;
    // The corner above pandas' index is empty.
    const bool above_index =
        records_[r][0].empty() && r + 1 < records_.size() && records_[r + 1][0] == "0";
    if (count >= 5 || (count >= 2 && (odd || above_index))) return Verdict::header;
    const auto row_in_order = [](const Record& row) { return is_in_order(numbers_in(row)); };
    if (numbers.size() >= 8 && is_in_order(numbers) &&
        (odd || std::ranges::none_of(std::span(records_).subspan(r + 1), row_in_order)))
      return records_.size() - r > 4 ? Verdict::header : Verdict::data;
    const bool distinct = distinct_cells(records_[r]) == filled_cells(records_[r]);
    return (odd && distinct && like.numbers > 1) || (count >= 3 && numbers[0] == 0) ? Verdict::doubt
                                                                                    : Verdict::data;
  }

  Verdict names_columns(std::size_t r, const Likeness& like) const {
    const Record& record = records_[r];
    const bool is_new_rows = expected_.schema != nullptr;
    if (has_expected_names(r) && distinct_cells(record) == filled_cells(record))
      return Verdict::header;
    const std::size_t odd_words = like.words + like.novel.size();
    if (like.recurring > odd_words) return Verdict::data;
    if (like.numbers == 0) {
      // With nothing to go by, a file to learn from is more likely to have a header.
      return like.words > 0 || !is_new_rows ? Verdict::header : Verdict::data;
    }
    if (like.words >= like.numbers) return Verdict::header;
    if (like.recurring == 0 && records_.size() > 2 && has_label_name(r)) return Verdict::header;
    const Verdict by_numbers = numbers_are_names(r, like);
    if (by_numbers == Verdict::header && like.recurring == 0) {
      const auto is_expected = [&](auto cell) { return expected_.names.find(cell).has_value(); };
      return !is_new_rows || std::ranges::any_of(record, is_expected) ? Verdict::header
                                                                      : Verdict::doubt;
    }
    if (odd_words > like.recurring && !is_new_rows &&
        (by_numbers != Verdict::data || is_in_order(numbers_in(record)) ||
         std::ranges::any_of(record, names_identifier)))
      return Verdict::header;
    if (like.words > 0) return Verdict::doubt;
    return by_numbers == Verdict::doubt && like.recurring == 0 && !is_new_rows ? Verdict::doubt
                                                                               : Verdict::data;
  }

  Verdict names_samples(std::size_t r) const {
    const Record& record = records_[r];
    if (record[0].empty() || columns_.is_short(r) || names_identifier(record[0]))
      return Verdict::header;
    const auto cells = std::span(record).subspan(1);
    if (std::ranges::count_if(cells,
                              [&](auto cell) { return expected_.samples.find(cell).has_value(); }) *
            2 >
        std::min(std::ssize(cells), std::ssize(expected_.samples)))
      return Verdict::header;
    if (names_label(record[0]) || expected_.names.find(record[0]) ||
        distinct_cells(cells) * 2 <= cells.size())
      return Verdict::data;
    if (std::ranges::none_of(cells, looks_like_number)) return Verdict::header;
    // Features differ in scale, so only their order tells names from values.
    return numbers_are_names(r, {}) == Verdict::header ? Verdict::header : Verdict::data;
  }

  const Head& head_;
  const std::vector<Record>& records_;
  const ReadOptions& options_;
  const Expected& expected_;
  MissingMarks marks_;
  ColumnProfiles columns_;
};

}  // namespace

Layout find_layout(const Head& head, const ReadOptions& options, const Expected& expected) {
  if (head.records().empty()) return {};
  return LayoutFinder(head, options, expected).find();
}

}  // namespace swarmsift::reading
