#include "io/raw_table.hpp"

#include <algorithm>

#include "core/hash.hpp"

namespace swarmsift::reading {
namespace {

template <class Value>
std::vector<Value> gathered(const std::vector<Value>& values, const Rows& rows, Value absent) {
  std::vector<Value> taken;
  taken.reserve(rows.size());
  for (const std::uint32_t row : rows) taken.push_back(row == no_row ? absent : values[row]);
  return taken;
}

bool has_trailing_zero(std::string_view number) {
  return number.ends_with('0') && number.find('.') < number.size() &&
         number.find_first_of("eE") == std::string_view::npos;
}

}  // namespace

std::uint32_t Words::add(std::string_view text) {
  if (size() * 2 >= slots_.size()) {
    slots_.assign(std::max<std::size_t>(slots_.size() * 4, 16), 0);
    for (std::uint32_t word = 0; word < size(); ++word) slots_[slot_of((*this)[word])] = word + 1;
  }
  std::uint32_t& slot = slots_[slot_of(text)];
  if (slot == 0) {
    letters_ += text;
    ends_.push_back(letters_.size());
    slot = static_cast<std::uint32_t>(size());
  }
  return slot - 1;
}

std::optional<std::uint32_t> Words::find(std::string_view text) const {
  const std::uint32_t slot = empty() ? 0 : slots_[slot_of(text)];
  if (slot == 0) return {};
  return slot - 1;
}

std::size_t Words::slot_of(std::string_view text) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash_bytes(text) & mask;
  while (slots_[slot] != 0 && (*this)[slots_[slot] - 1] != text) slot = (slot + 1) & mask;
  return slot;
}

double RawColumn::cell_for(std::string_view text, char decimal_mark, Spelling spelling) {
  if (text.empty()) return missing_cell;
  if (!is_letter(text[0])) {
    const auto number = parse_number(text, decimal_mark);
    // A name such as 1E5 or 2.10 keeps its spelling.
    if (number && !is_code(text) && (declared != Declared::row_names || parse_index(text)) &&
        (spelling == Spelling::free || !has_trailing_zero(text))) {
      three_decimals += text.size() > 4 && text[text.size() - 4] == '.' ? 1 : 0;
      return *number + 0.0;
    }
  }
  return word_cell(words.add(text));
}

std::optional<std::string> RawColumn::text_of(double cell) const {
  if (!is_missing(cell)) return number_text(cell);
  const auto word = word_in(cell);
  if (!word) return {};
  const std::string text = tidy(words[*word]);
  if (declared == Declared::nominal || declared == Declared::text) {
    return text.empty() ? std::nullopt : std::optional(text);
  }
  if (declared != Declared::row_names) {
    if (means_missing(text)) return {};
    // A number that is a word only for its odd spaces. Any other was meant to keep its spelling.
    if (const auto number = parse_number(text); number && !is_code(text) && text != words[*word])
      return number_text(*number);
  }
  return std::string(without_text_mark(text));
}

std::vector<bool> RawColumn::missing_cells() const {
  std::vector<bool> missing_word;
  for (std::uint32_t word = 0; word < words.size(); ++word) {
    missing_word.push_back(!text_of(word_cell(word)));
  }
  std::vector<bool> missing(cells.size());
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const auto word = word_in(cells[row]);
    missing[row] = word ? missing_word[*word] : is_missing(cells[row]);
  }
  return missing;
}

bool RawColumn::is_empty() const {
  return std::ranges::none_of(cells,
                              [&](double cell) { return !is_missing(cell) || text_of(cell); });
}

std::size_t RawTable::filled_width() const {
  const auto last = std::find_if(columns.rbegin(), columns.rend(), [](const RawColumn& column) {
    return column.named || column.declared != Declared::nothing || !column.is_empty();
  });
  return columns.rend() - last;
}

std::string RawTable::where(const RawColumn& column, std::size_t row) const {
  if (transposed) {
    return fmt::format("{}, line {} ({}), column {}", file, column.line, shown(column.name),
                       origins[row]);
  }
  return fmt::format("{}, line {}, column {}", file, origins[row], shown(column.name));
}

void RawTable::take_rows(const Rows& rows) {
  for (RawColumn& column : columns) column.cells = gathered(column.cells, rows, missing_cell);
  origins = gathered(origins, rows, 0U);
  if (!weights.empty()) weights = gathered(weights, rows, 1.0);
  Rows blank;
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    if (is_blank_row(rows[row])) blank.push_back(row);
  }
  blank_rows = std::move(blank);
}

void RawTable::settle_names(Notes& notes) {
  Words taken;
  std::vector<std::pair<RawColumn*, std::uint32_t>> repeats;
  for (RawColumn& column : columns) {
    column.name = std::string(without_text_mark(tidy(column.name)));
    if (column.name.empty()) column.named = false;
  }
  // A name from the file goes before one that is made up.
  for (const bool named : {true, false}) {
    for (RawColumn& column : columns) {
      if (column.named != named) continue;
      if (column.name.empty()) column.name = name_for_position(column.position);
      const std::size_t before = taken.size();
      const std::uint32_t word = taken.add(column.name);
      if (word < before) repeats.emplace_back(&column, word);
    }
  }
  std::vector<std::uint32_t> last_number(taken.size());
  for (const auto& [column, word] : repeats) {
    const std::string stem = column->name;
    while (taken.find(column->name)) column->name = fmt::format("{}.{}", stem, ++last_number[word]);
    taken.add(column->name);
    if (column->named) notes.remark(column->name, "numbered, because the name is repeated.");
  }
}

std::string name_for_position(std::size_t position) { return fmt::format("V{}", position); }

std::optional<std::size_t> position_in_name(std::string_view name) {
  return name.starts_with('V') ? parse_index(name.substr(1)) : std::nullopt;
}

MissingMarks::MissingMarks(const std::vector<std::string>& marks) {
  for (const std::string& mark : marks) {
    words_.add(tidy(mark));
    if (const auto number = parse_number(tidy(mark))) numbers_.push_back(*number);
  }
}

bool MissingMarks::has(double number) const {
  return std::ranges::find(numbers_, number) != numbers_.end();
}

bool MissingMarks::has(std::string_view text, char decimal_mark) const {
  if (words_.empty()) return false;
  return words_.find(tidy(text)) || has(parse_number(text, decimal_mark).value_or(missing_cell));
}

void MissingMarks::apply(RawTable& table, Notes& notes) const {
  for (RawColumn& column : table.columns) {
    if (column.declared == Declared::row_names) continue;
    std::vector<bool> is_mark(column.words.size());
    bool has_marks = !numbers_.empty();
    for (std::size_t word = 0; word < is_mark.size(); ++word) {
      const std::string_view text = column.words[word];
      const bool is_error = is_spreadsheet_error(text) && column.declared != Declared::nominal;
      if (is_error) notes.remark(column.name, fmt::format("{} was read as missing.", shown(text)));
      is_mark[word] = is_error || has(text, table.decimal_mark);
      has_marks |= is_mark[word];
    }
    if (!has_marks) continue;
    for (double& cell : column.cells) {
      const auto word = word_in(cell);
      if (word ? is_mark[*word] : has(cell)) cell = missing_cell;
    }
  }
}

}  // namespace swarmsift::reading
