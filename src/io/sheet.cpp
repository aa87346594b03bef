#include "io/sheet.hpp"

#include <fmt/chrono.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "io/cell.hpp"
#include "io/messages.hpp"
#include "io/xml.hpp"

namespace swarmsift::reading {
namespace {

// Joins the runs of a rich text, without the hints for pronouncing it.
class RichText {
 public:
  void on_start(std::string_view name) { in_hint_ |= name == "rPh"; }
  void on_end(std::string_view name, std::string_view text) {
    if (name == "t" && !in_hint_ && text_.size() <= max_cell_bytes) text_ += text;
    in_hint_ &= name != "rPh";
  }

  // A character that XML cannot hold is written as _x000D_.
  std::string take() {
    std::string text = std::exchange(text_, {});
    for (auto at = text.find("_x"); at != std::string::npos; at = text.find("_x", at + 1)) {
      std::uint16_t code = 0;
      const char* digits = text.data() + at + 2;
      if (at + 7 > text.size() || digits[4] != '_' ||
          std::from_chars(digits, digits + 4, code, 16).ptr != digits + 4)
        continue;
      std::string character;
      text.replace(at, 7, icu::UnicodeString(static_cast<char16_t>(code)).toUTF8String(character));
    }
    return text;
  }

 private:
  std::string text_;
  bool in_hint_ = false;
};

// A number of days as a CSV file would have it. What can be no date stays as it is.
std::string date_text(const std::string& number, bool counts_from_1904) {
  constexpr double last_day = 2'958'465;
  const auto value = parse_number(number);
  if (!value || *value < 0 || *value > last_day) return number;
  constexpr long day = 86'400;
  const long days_to_1970 = counts_from_1904 ? 24'107 : 25'569;
  const long seconds = std::lround(*value * day);
  const std::tm time = fmt::gmtime(static_cast<std::time_t>(seconds - days_to_1970 * day));
  return seconds < day        ? fmt::format("{:%H:%M:%S}", time)
         : seconds % day == 0 ? fmt::format("{:%Y-%m-%d}", time)
                              : fmt::format("{:%Y-%m-%d %H:%M:%S}", time);
}

struct SheetCell {
  /// From 1.
  std::size_t row = 0;
  std::size_t column = 0;
  std::string_view text;
  bool is_text = false;
  /// A formula that no spreadsheet has calculated yet.
  bool is_pending = false;
};

// Gives the cells that hold something, in the order of their rows and columns.
class CellReader {
 public:
  CellReader(const std::string& file, const SharedParts& shared,
             std::function<void(const SheetCell&)> take)
      : file_(file), shared_(shared), take_(std::move(take)) {}

  void read(ZipArchive& archive, const std::string& part, std::function<bool()> is_done = {}) {
    read_xml(archive, part,
             {[&](const Tag& tag) { on_start(tag); },
              [&](std::string_view name, std::string_view text) { on_end(name, text); },
              std::move(is_done)});
  }

 private:
  void on_start(const Tag& tag) {
    if (tag.name == "c") {
      move_to(column_, column_in(tag["r"]), max_columns);
      type_ = tag["t"];
      style_ = parse_index(tag["s"]).value_or(0);
      value_.clear();
      has_formula_ = false;
    } else if (tag.name == "row") {
      move_to(row_, parse_index(tag["r"]).value_or(0), max_lines);
      column_ = 0;
    } else {
      has_formula_ |= tag.name == "f";
      inline_text_.on_start(tag.name);
    }
  }

  void on_end(std::string_view name, std::string_view text) {
    if (name == "v") {
      value_ = text;
    } else if (name == "c") {
      give_cell();
    } else {
      inline_text_.on_end(name, text);
    }
  }

  // The letters of a reference such as AB12. Zero if there are none.
  static std::size_t column_in(std::string_view reference) {
    std::size_t column = 0;
    for (const char c : reference) {
      if (!is_letter(c) || column > max_columns) break;
      column = column * 26 + ((c | 0x20) - 'a' + 1);
    }
    return column;
  }

  // A row or cell that does not state its place has the next one.
  void move_to(std::size_t& place, std::size_t stated, std::size_t limit) const {
    const std::size_t next = stated == 0 ? place + 1 : stated;
    if (next <= place || next > limit) refuse_damaged();
    place = next;
  }

  [[noreturn]] void refuse_damaged() const {
    refuse_input("{}: the sheet is damaged near row {}. Save it again, or as CSV.", file_, row_);
  }

  void give_cell() {
    if (row_ == 0 || (row_ == given_.first && column_ <= given_.second)) refuse_damaged();
    given_ = {row_, column_};
    SheetCell cell{row_, column_, {}, true, has_formula_ && value_.empty() && type_ != "str"};
    if (type_ == "inlineStr") {
      value_ = inline_text_.take();
    } else if (type_ == "b" && !value_.empty()) {
      value_ = value_ == "0" ? "FALSE" : "TRUE";
    } else if (type_.empty() || type_ == "n") {
      if (style_ < shared_.is_date_style.size() && shared_.is_date_style[style_])
        value_ = date_text(value_, shared_.counts_from_1904);
      cell.is_text = value_.find_first_of(",\"'\r\n") != std::string::npos;
    }
    cell.text = value_;
    if (type_ == "s" && !value_.empty()) {
      const std::size_t index = parse_index(value_).value_or(SIZE_MAX);
      if (index >= shared_.strings.size()) refuse_damaged();
      cell.text = shared_.strings[index];
    }
    if (!cell.text.empty() || cell.is_pending) take_(cell);
  }

  const std::string& file_;
  const SharedParts& shared_;
  std::function<void(const SheetCell&)> take_;
  std::size_t row_ = 0;
  std::size_t column_ = 0;
  std::pair<std::size_t, std::size_t> given_;
  std::string type_;
  std::size_t style_ = 0;
  std::string value_;
  bool has_formula_ = false;
  RichText inline_text_;
};

// Line ends become spaces, so that a message's line is the sheet's row.
void append_quoted(std::string& csv, std::string_view text) {
  csv += '"';
  for (const char c : text) csv.append(c == '"' ? 2 : 1, c == '\n' || c == '\r' ? ' ' : c);
  csv += '"';
}

}  // namespace

std::vector<std::string> read_shared_strings(ZipArchive& archive, const std::string& part) {
  std::vector<std::string> strings;
  std::size_t bytes = 0;
  RichText rich;
  const auto on_end = [&](std::string_view name, std::string_view text) {
    rich.on_end(name, text);
    if (name != "si") return;
    bytes += sizeof(std::string) + strings.emplace_back(rich.take()).size();
    archive.budget().check_text(bytes);
  };
  read_xml(archive, part, {[&](const Tag& tag) { rich.on_start(tag.name); }, on_end});
  return strings;
}

Contents sheet_contents(ZipArchive& archive, const std::string& part, const SharedParts& shared) {
  // A header and two rows, of two columns or more.
  constexpr std::size_t fewest_rows = 3;
  std::size_t rows = 0;
  std::size_t row = 0;
  std::size_t cells_in_row = 0;
  CellReader(archive.name(), shared, [&](const SheetCell& cell) {
    cells_in_row = std::exchange(row, cell.row) == cell.row ? cells_in_row + 1 : 1;
    rows += cells_in_row == 2 ? 1 : 0;
  }).read(archive, part, [&] { return rows >= fewest_rows; });
  return rows >= fewest_rows ? Contents::table : row > 0 ? Contents::some_cells : Contents::nothing;
}

std::string sheet_as_csv(ZipArchive& archive, const std::string& part, const SharedParts& shared) {
  struct Line {
    std::size_t row = 0;
    std::size_t first_column = 0;
    std::size_t last_column = 0;
    std::size_t end = 0;
  };
  // Each row from its first cell to its last. The table's edges are known only at the end.
  std::string cells;
  std::vector<Line> lines;
  std::size_t left = max_columns;
  std::size_t right = 0;
  CellReader(archive.name(), shared, [&](const SheetCell& cell) {
    if (cell.is_pending) {
      refuse_input(
          "{}, row {}, column {}: the formula has no value yet. Open the workbook in a "
          "spreadsheet, and save it.",
          archive.name(), cell.row, cell.column);
    }
    if (lines.empty() || lines.back().row != cell.row)
      lines.push_back({cell.row, cell.column, cell.column});
    left = std::min(left, cell.column);
    right = std::max(right, cell.column);
    archive.budget().check_table(cell.row, right - left + 1);
    cells.append(cell.column - std::exchange(lines.back().last_column, cell.column), ',');
    cell.is_text ? append_quoted(cells, cell.text) : void(cells += cell.text);
    archive.check_growth(std::max(cells.size(), cell.row * (right - left + 1)));
    archive.budget().check_text(lines.back().end = cells.size());
  }).read(archive, part);

  std::string csv;
  Line above;
  for (const Line& line : lines) {
    for (std::size_t row = above.row + 1; row < line.row; ++row)
      csv.append(above.row == 0 ? 0 : right - left, ',') += '\n';
    csv.append(line.first_column - left, ',').append(cells, above.end, line.end - above.end);
    csv.append(right - line.last_column, ',') += '\n';
    above = line;
  }
  return csv;
}

}  // namespace swarmsift::reading
