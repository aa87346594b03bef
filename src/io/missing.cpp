#include "io/missing.hpp"

#include <algorithm>

namespace swarmsift::reading {

MissingMarks::MissingMarks(const std::vector<std::string>& marks) {
  for (const std::string& mark : marks) {
    words_.add(tidy(mark));
    if (const auto number = parse_number(tidy(mark))) numbers_.push_back(*number);
  }
}

bool MissingMarks::has(double number) const {
  return std::find(numbers_.begin(), numbers_.end(), number) != numbers_.end();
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
