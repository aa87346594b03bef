#include <algorithm>
#include <cmath>
#include <set>

#include "io/columns.hpp"
#include "io/written.hpp"

namespace swarmsift::reading {
namespace {

// A column of codes such as 2, 3, 4, "5more" has no more distinct numbers than this.
constexpr std::size_t most_codes = 12;

// The words of a column that occur, read with one decimal mark.
struct WordReading {
  std::vector<double> values;
  // Words that are neither numbers nor missing, ascending.
  std::vector<std::uint32_t> strays;
  std::size_t stray_cells = 0;
  std::size_t number_cells = 0;
  std::string unit;
  // Some number needed more than plain parsing.
  bool dressed = false;
};

constexpr std::string_view stray_advice =
    "Correct it, list it in --missing if it means a missing cell";

class NumberSettler {
 public:
  NumberSettler(RawColumn& column, const RawTable& table)
      : column_(column), table_(table), counts_(column.words.size()) {
    for (const double cell : column.cells) {
      if (const auto word = word_in(cell)) {
        ++counts_[*word];
      } else if (!is_missing(cell)) {
        ++plain_cells_;
        fractions_ = fractions_ || cell != std::floor(cell);
      }
    }
    reading_ = read_words(table.decimal_mark);
    for (std::uint32_t word = 0; word < counts_.size(); ++word) {
      const double kept = parse_number(column.words[word]).value_or(0);
      fractions_ = fractions_ || (counts_[word] > 0 && kept != std::floor(kept));
    }
    // A column may have come from another program than the rest, unless its numbers say otherwise.
    if (fractions_ || (reading_.strays.empty() && (table.decimal_mark_known || !reading_.dressed)))
      return;
    WordReading other = read_words(other_mark(table.decimal_mark));
    if (reading_.strays.empty() && other.strays.empty()) refuse_if_differs(other);
    if (other.stray_cells < reading_.stray_cells) reading_ = std::move(other);
  }

  bool all_numbers() const { return reading_.strays.empty(); }
  bool any_number() const { return plain_cells_ + reading_.number_cells > 0; }

  // Whether the words are values in their own right, not faults in a column of measurements.
  bool words_belong() const {
    const auto& strays = reading_.strays;
    const std::size_t numbers = plain_cells_ + reading_.number_cells;
    const std::size_t words = reading_.stray_cells;
    const bool few_numbers = distinct_numbers_up_to(most_codes + 1) <= most_codes;
    const bool many_words = strays.size() >= 10 && words * 10 >= numbers;
    if (words > numbers) return few_numbers || many_words;
    const bool repeated_words = words >= 2 * strays.size() && words >= 3 && words * 20 >= numbers;
    return !fractions_ && (many_words || (few_numbers && repeated_words));
  }

  [[noreturn]] void refuse_stray(std::string_view advice) const {
    const auto& strays = reading_.strays;
    const auto cell = std::ranges::find_if(column_.cells, [&](double c) {
      return word_in(c) && std::ranges::binary_search(strays, *word_in(c));
    });
    const std::size_t more = reading_.stray_cells - 1;
    refuse_input("{}: {} is not a finite number{}. {}{}.",
                 table_.where(column_, cell - column_.cells.begin()),
                 shown(column_.words[*word_in(*cell)]),
                 more == 0 ? "" : fmt::format(" (and {} like it)", counted(more, "more cell")),
                 stray_advice, advice);
  }

  void apply(Notes& notes) {
    for (double& cell : column_.cells) {
      if (const auto word = word_in(cell)) cell = reading_.values[*word];
    }
    if (!reading_.unit.empty()) {
      notes.remark(column_.name, "read as numbers, without the unit written in the cells.");
    } else if (reading_.dressed) {
      notes.remark(
          column_.name,
          "read as numbers despite separators or signs. `swarmsift inspect` shows the range.");
    }
    for (std::uint32_t word = 0; word < counts_.size(); ++word) {
      if (counts_[word] == 0 || !is_missing(reading_.values[word])) continue;
      if (const std::string text = tidy(column_.words[word]); !means_missing(text)) {
        notes.remark(column_.name, fmt::format("{} was read as a missing number.", shown(text)));
      }
    }
    column_.words = {};
  }

 private:
  WordReading read_words(char decimal_mark) const {
    WordReading reading{.values = std::vector(counts_.size(), missing_cell)};
    std::vector<std::uint32_t> with_unit;
    bool units_agree = true;
    bool attached = false;
    std::size_t bare = plain_cells_;
    for (std::uint32_t word = 0; word < counts_.size(); ++word) {
      if (counts_[word] == 0) continue;
      const std::string_view text = column_.words[word];
      if (const auto number = parse_written_number(text, decimal_mark)) {
        reading.values[word] = number->value + 0.0;
        reading.dressed |= !parse_number(text, decimal_mark);
        if (number->unit.empty()) {
          bare += counts_[word];
          continue;
        }
        if (with_unit.empty()) reading.unit = number->unit;
        units_agree &= number->unit == reading.unit;
        attached |= number->unit_attached;
        with_unit.push_back(word);
      } else if (!means_missing_number(tidy(text))) {
        reading.strays.push_back(word);
      }
    }
    // A unit counts if every number has the same one. A few values such as 3G and 4G are names.
    if (!units_agree || bare > 0 || (attached && with_unit.size() <= most_codes)) {
      reading.strays.insert(reading.strays.end(), with_unit.begin(), with_unit.end());
      std::sort(reading.strays.begin(), reading.strays.end());
      for (const std::uint32_t word : with_unit) reading.values[word] = missing_cell;
    }
    for (const std::uint32_t word : reading.strays) reading.stray_cells += counts_[word];
    for (std::size_t word = 0; word < counts_.size(); ++word) {
      if (!is_missing(reading.values[word])) reading.number_cells += counts_[word];
    }
    return reading;
  }

  void refuse_if_differs(const WordReading& other) const {
    for (std::size_t row = 0; row < column_.cells.size(); ++row) {
      const auto word = word_in(column_.cells[row]);
      if (!word || is_missing(other.values[*word]) || other.values[*word] == reading_.values[*word])
        continue;
      refuse_input("{}: {} may be {} or {}. Give --decimal point or --decimal comma.",
                   table_.where(column_, row), shown(column_.words[*word]), reading_.values[*word],
                   other.values[*word]);
    }
  }

  std::size_t distinct_numbers_up_to(std::size_t most) const {
    std::set<double> seen;
    for (double cell : column_.cells) {
      if (const auto word = word_in(cell)) cell = reading_.values[*word];
      if (!is_missing(cell) && seen.insert(cell).second && seen.size() == most) break;
    }
    return seen.size();
  }

  RawColumn& column_;
  const RawTable& table_;
  // How many cells hold each word.
  std::vector<std::uint32_t> counts_;
  std::size_t plain_cells_ = 0;
  bool fractions_ = false;
  WordReading reading_;
};

// Whoever writes 970 with no decimals and 1.001 with three may mean a thousand and one.
void refuse_doubtful_points(const RawColumn& column, const RawTable& table) {
  if (table.decimal_mark_known || column.three_decimals == 0) return;
  std::size_t numbers = 0;
  Rows fractions;
  for (std::uint32_t row = 0; row < column.cells.size(); ++row) {
    const double size = std::abs(column.cells[row]);
    if (is_missing(size) || size == 0) continue;
    ++numbers;
    if (size == std::floor(size)) continue;
    fractions.push_back(row);
    if (size < 1 || size >= 1000 || fractions.size() > column.three_decimals) return;
  }
  if (numbers <= column.three_decimals || fractions.empty()) return;
  const double number = column.cells[fractions[0]];
  refuse_input("{}: '{:.3f}' may be {} or {:.0f}. Give --decimal point or --decimal comma.",
               table.where(column, fractions[0]), number, number, number * 1000);
}

}  // namespace

bool settle_if_numeric(RawColumn& column, const RawTable& table, Notes& notes) {
  refuse_doubtful_points(column, table);
  if (column.words.empty()) return true;
  NumberSettler settler(column, table);
  const bool declared = column.declared == Declared::numeric;
  if (!declared && !settler.any_number()) return false;
  if (settler.all_numbers()) {
    settler.apply(notes);
    return true;
  }
  if (declared || !settler.words_belong()) {
    settler.refuse_stray(", or name the column in --categorical or --ignore");
  }
  notes.remark(column.name, "numbers and words are mixed, so all were read as text.");
  return false;
}

void settle_as_numeric(RawColumn& column, const RawTable& table, Notes& notes) {
  refuse_doubtful_points(column, table);
  if (column.words.empty()) return;
  NumberSettler settler(column, table);
  if (!settler.all_numbers())
    settler.refuse_stray(", or empty the cell: this column was numeric in training");
  settler.apply(notes);
}

}  // namespace swarmsift::reading
