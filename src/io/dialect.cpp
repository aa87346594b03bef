#include "io/dialect.hpp"

#include <algorithm>
#include <map>

#include "io/cell.hpp"
#include "io/written.hpp"

namespace swarmsift::reading {
namespace {

constexpr std::size_t head_records = 64;
constexpr std::size_t fewest_head_records = 8;
constexpr std::size_t head_bytes = std::size_t{1} << 18;

double separator_score(const Head& head) {
  if (head.width() < 2) return 0;
  const auto& records = head.records();
  const auto regular = std::ranges::count_if(
      records, [&](const Record& record) { return record.size() == head.width(); });
  const Record& last = records.back();
  const auto numbers = std::ranges::count_if(last, [](std::string_view cell) {
    return parse_number(cell, '.') || parse_number(cell, ',');
  });
  return static_cast<double>(regular) / static_cast<double>(records.size()) +
         0.5 * static_cast<double>(numbers) / static_cast<double>(last.size());
}

// A comma between digits may be a decimal mark, so it is no sign of a comma-separated file.
bool commas_only_in_numbers(const Head& head) {
  return std::ranges::all_of(head.body(), [](const Record& record) {
    return std::ranges::all_of(record, [](std::string_view cell) {
      return cell.find(',') == std::string_view::npos || looks_like_number(cell);
    });
  });
}

}  // namespace

Head::Head(const Text& text, Place start, char separator) : splitter_(text, start, separator) {
  Place end = start;
  try {
    Record record;
    while (records_.size() < head_records &&
           (records_.size() < fewest_head_records || end.offset - start.offset < head_bytes) &&
           splitter_.next(record)) {
      if (filled_cells(record) == 0) continue;
      records_.push_back(record);
      places_.push_back(splitter_.record_place());
      end = splitter_.place();
    }
  } catch (const InputError&) {
    // The separator may be the wrong one. If it is not, reading the rows reports the fault.
  }
  places_.push_back(end);
  std::map<std::size_t, std::size_t> counts;
  for (const Record& record : body()) ++counts[record.size()];
  std::size_t most = 0;
  for (const auto& [width, count] : counts) {
    if (count >= most) std::tie(width_, most) = std::pair(width, count);
  }
}

bool is_comment(std::string_view line) {
  // A row may start with #N/A.
  if (means_missing_number(line.substr(0, line.find_first_of(",;|\t \r\n")))) return false;
  return line.starts_with('#') || line.starts_with('!') || line.starts_with("```");
}

Preamble read_preamble(const Text& text, Place start) {
  Preamble preamble{.end = start};
  for (Place next = start; next.offset < text.view().size(); preamble.end = next) {
    const std::string_view line = take_line(text.view(), next);
    const std::size_t quote = line.starts_with('"') ? 1 : 0;
    if (line.size() > quote + 4 && lower_case(line.substr(quote, 4)) == "sep=") {
      preamble.separator = line[quote + 4];
    } else if (is_comment(line)) {
      preamble.comments.push_back(preamble.end);
    } else if (!trimmed(line).empty()) {
      return preamble;
    }
  }
  return {.end = start};  // If every line looks like a comment, none is.
}

char find_separator(const Text& text, Place start) {
  const std::string_view sample = text.view().substr(start.offset, head_bytes);
  char best = ',';
  double best_score = 0;
  bool commas_are_decimal = false;
  // The rarer a character is inside cells, the earlier it comes, and the first wins a tie.
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    if (sample.find(separator) == std::string_view::npos) continue;
    if (separator == ',' && commas_are_decimal) continue;
    const Head head(text, start, separator);
    const double score = separator_score(head) * (separator == ' ' ? 0.9 : 1);
    if (score <= best_score) continue;
    best = separator;
    best_score = score;
    commas_are_decimal = separator != ',' && score > 0.5 && commas_only_in_numbers(head);
  }
  return best;
}

std::string separator_name(char separator) {
  static const std::map<char, std::string> names{
      {',', "comma"}, {';', "semicolon"}, {'\t', "tab"}, {'|', "bar"}, {' ', "space"}};
  return names.contains(separator) ? names.at(separator) : shown({&separator, 1});
}

std::optional<char> find_decimal_mark(const Head& head) {
  const auto shows = [&](char mark) {
    const auto only_with_mark = [&](std::string_view cell) {
      return cell.find(mark) != std::string_view::npos && parse_written_number(cell, mark) &&
             !parse_written_number(cell, other_mark(mark));
    };
    return std::ranges::any_of(head.records(), [&](const Record& record) {
      return std::ranges::any_of(record, only_with_mark);
    });
  };
  const bool point = shows('.');
  if (point == shows(',')) return {};
  return point ? '.' : ',';
}

}  // namespace swarmsift::reading
