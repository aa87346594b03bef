#include "io/columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "core/schema.hpp"
#include "io/written.hpp"

namespace swarmsift::reading {
namespace {

// Numbers the distinct cells of a column: first its words, then its numbers as they come.
class CellNumbering {
 public:
  explicit CellNumbering(const RawColumn& column) {
    cells_.reserve(column.words.size());
    for (std::uint32_t word = 0; word < column.words.size(); ++word)
      cells_.push_back(word_cell(word));
  }

  std::optional<std::uint32_t> number_of(double cell) {
    if (is_missing(cell)) return word_in(cell);
    const auto [entry, added] =
        numbers_.try_emplace(std::bit_cast<std::uint64_t>(cell), cells_.size());
    if (added) cells_.push_back(cell);
    return entry->second;
  }

  const std::vector<double>& cells() const { return cells_; }

 private:
  std::vector<double> cells_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
};

void count_at(std::vector<std::uint32_t>& counts, std::uint32_t position) {
  if (position >= counts.size()) counts.resize(position + 1);
  ++counts[position];
}

/// What stays of a category when a spreadsheet or a data frame respells it.
std::string spelling_key(std::string_view text) {
  if (const auto number = parse_number(text); number && text.size() <= exact_digits)
    return number_text(*number);
  std::string key = lower_case(text);
  return key == "true" ? "1" : key == "false" ? "0" : key;
}

/// Gives a column's distinct texts the spelling of the known categories. A text may respell one,
/// unless that could mean several, or the column also has that one's own spelling.
void respell_as_known(std::vector<std::string>& texts, const std::vector<std::string>& known) {
  if (known.empty()) return;
  const std::unordered_set<std::string_view> written(texts.begin(), texts.end());
  std::unordered_map<std::string, const std::string*> meant;
  for (const std::string& category : known) {
    const auto [entry, is_first] = meant.emplace(spelling_key(category), &category);
    if (!is_first || written.contains(category)) entry->second = nullptr;
  }
  for (std::string& text : texts) {
    if (const std::string* category = meant[spelling_key(text)]) text = *category;
  }
}

/// A cell's value if it is a number, its text, and its number in the column.
using Value = std::tuple<double, std::string, std::size_t>;

// 1.0 is the category 1, unless the column is declared to have both. The values are sorted.
void respell_whole_numbers(std::vector<Value>& values, bool is_declared) {
  for (auto first = values.begin(), last = first; first != values.end(); first = last) {
    const double number = std::get<0>(*first);
    last = std::find_if(first, values.end(), [&](auto& v) { return std::get<0>(v) != number; });
    if (!std::isfinite(number) || number != std::floor(number)) continue;
    if (is_declared && std::get<1>(*first) != std::get<1>(last[-1])) continue;
    for (auto& [value, text, i] : std::span(first, last)) {
      if (!is_code(text)) text = number_text(number);
    }
    std::sort(first, last);
  }
}

}  // namespace

ColumnProfile profile_of(const RawColumn& column) {
  CellNumbering numbering(column);
  std::vector<std::uint32_t> counts;
  for (const double cell : column.cells) {
    if (const auto number = numbering.number_of(cell)) count_at(counts, *number);
  }
  ColumnProfile profile;
  std::size_t date_cells = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] == 0) continue;
    if (const double cell = numbering.cells()[i]; !is_missing(cell)) {
      profile.fractions |= cell != std::floor(cell);
    } else if (const std::string_view word = column.words[i];
               !is_code(word) && parse_number(word)) {
      profile.fractions |= *parse_number(word) != std::floor(*parse_number(word));
    } else {
      if (column.declared != Declared::nominal && means_missing(word)) continue;
      // Once too many words have been no dates, the rest need no test.
      const bool hopeful = (profile.word_cells - date_cells) * 10 <= column.cells.size();
      if (hopeful && looks_like_date(word)) date_cells += counts[i];
      profile.word_cells += counts[i];
      profile.word_bytes += word.size();
    }
    profile.filled += counts[i];
    ++profile.distinct;
    if (counts[i] == 1) ++profile.singles;
  }
  profile.dates = date_cells * 10 > profile.filled * 9;
  return profile;
}

Column numeric_column(RawColumn&& column) {
  return {.name = std::move(column.name), .cells = std::move(column.cells)};
}

Column categorical_column(RawColumn column, const std::vector<std::string>& known) {
  CellNumbering numbering(column);
  std::vector<std::uint32_t> counts;
  for (double& cell : column.cells) {
    const auto number = numbering.number_of(cell);
    if (number) count_at(counts, *number);
    cell = number ? *number : missing_cell;
  }

  std::vector<Value> values;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    auto text = counts[i] > 0 ? column.text_of(numbering.cells()[i]) : std::nullopt;
    if (!text) continue;
    const double value = parse_number(*text).value_or(std::numeric_limits<double>::infinity());
    values.emplace_back(value, std::move(*text), i);
  }
  std::sort(values.begin(), values.end());
  respell_whole_numbers(values, column.is_declared_categorical());

  Column result{
      .name = std::move(column.name), .kind = ColumnKind::categorical, .categories = known};
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (auto& [value, text, i] : values) texts.push_back(std::move(text));
  respell_as_known(texts, known);
  const std::vector<std::uint32_t> merged = merge_into(result.categories, texts);
  std::vector<double> positions(counts.size(), missing_cell);
  for (std::size_t v = 0; v < values.size(); ++v) positions[std::get<2>(values[v])] = merged[v];
  for (double& cell : column.cells) {
    if (!is_missing(cell)) cell = positions[static_cast<std::size_t>(cell)];
  }
  result.cells = std::move(column.cells);
  return result;
}

void add_set_aside(std::vector<Column>& set_aside, const RawColumn& column, const RawTable& table,
                   const std::string& name) {
  if (std::ranges::count(set_aside, name, &Column::name) > 0) return;
  Column& result = set_aside.emplace_back(categorical_column(column));
  const auto gap = std::ranges::find_if(result.cells, is_missing);
  if (gap != result.cells.end()) {
    refuse_input(
        "{}: the cell is missing, but every row needs its group or fold. Fill it in, or remove the "
        "row.",
        table.where(column, gap - result.cells.begin()));
  }
  result.name = name;
}

void settle_as_numbers_for(std::string_view use, RawColumn& column, const RawTable& table,
                           Notes& notes) {
  if (column.declared == Declared::nominal) column.declared = Declared::nothing;
  if (settle_if_numeric(column, table, notes)) return;
  refuse_input("{}: column {} holds words, but {} needs numbers.", table.file, shown(column.name),
               use);
}

std::vector<double> amounts_in(RawColumn column, const RawTable& table, std::string_view what) {
  Notes unheard;
  settle_as_numbers_for(what, column, table, unheard);
  const auto bad = std::ranges::find_if_not(column.cells, [](double cell) { return cell >= 0; });
  if (bad != column.cells.end()) {
    refuse_input("{}: {} must be a number of at least 0. Correct it, or remove the row.",
                 table.where(column, bad - column.cells.begin()), what);
  }
  return std::move(column.cells);
}

Labels labels_in(const Column& column) {
  Labels labels;
  labels.reserve(column.cells.size());
  for (const double cell : column.cells) {
    labels.push_back(is_missing(cell) ? no_label : static_cast<std::uint32_t>(cell));
  }
  return labels;
}

std::vector<std::string> cell_texts(const RawColumn& column) {
  std::vector<std::string> texts;
  texts.reserve(column.cells.size());
  for (const double cell : column.cells) texts.push_back(column.text_of(cell).value_or(""));
  return texts;
}

}  // namespace swarmsift::reading
