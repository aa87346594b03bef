
#include <algorithm>

#include "io/layout.hpp"

namespace swarmsift::reading {
namespace {

void note_lines_passed(const Head& head, const TextPlan& plan, const Text& text, Notes& notes) {
  const Layout& layout = plan.layout;
  if (plan.has_units()) {
    for (auto r = *layout.header + 1 + layout.declarations.lines; r < layout.first_row; ++r) {
      notes.add(fmt::format("Line {} of {} was skipped: it holds units or remarks, not data.",
                            head.place(r).line, text.name()));
    }
  }
  if (const std::size_t top = layout.header.value_or(layout.first_row); top > 0) {
    notes.add(
        fmt::format("The table in {} starts at line {}, below a title. If not, give --skip-lines.",
                    text.name(), head.place(top).line));
  }
  if (layout.short_header) {
    notes.add(fmt::format(
        "The header of {} is one cell short, so the first cell of each line was read as its name.",
        text.name()));
  }
}

// NumPy puts "# " before a header, but in "# of rooms" the mark is a word.
Place after_comment_mark(const Text& text, Place line) {
  const std::string start = lower_case(text.view().substr(line.offset, 5));
  if (start.starts_with("# ") && start != "# of ") line.offset += 2;
  return line;
}

std::size_t width_at(const Text& text, Place line, char separator) {
  try {
    Record record;
    Splitter(text, line, separator).next(record);
    return record.size();
  } catch (const InputError&) {
    return 0;  // A comment need not close its quotes.
  }
}

// Lines that look like comments, but are as wide as a table that has no other header, are its
// header or its first rows.
Place start_of_table(const Text& text, const Preamble& preamble, char separator,
                     const ReadOptions& options, const Expected& expected) {
  if (preamble.comments.empty()) return preamble.end;
  const Head head(text, preamble.end, separator);
  ReadOptions unstated = options;
  if (options.header == true) unstated.header.reset();
  const Layout layout = find_layout(head, unstated, expected);
  if (layout.header && (layout.firm_header || options.transpose)) return preamble.end;
  Place start = preamble.end;
  for (std::size_t left = preamble.comments.size(); left > 0; --left) {
    const Place& line = preamble.comments[left - 1];
    const Place cells = after_comment_mark(text, line);
    const bool is_marked = cells.offset != line.offset;
    if (width_at(text, cells, separator) != head.width()) break;
    if (is_marked) {
      const bool is_header =
          find_layout(Head(text, cells, separator), options, expected).header == 0;
      return is_header ? cells : start;
    }
    start = cells;
  }
  return start;
}

}  // namespace

TextPlan make_plan(const Text& text, const ReadOptions& options, const Expected& expected,
                   Notes& notes) {
  Place top;
  while (top.line <= options.skip_lines.value_or(0) && top.offset < text.view().size()) {
    take_line(text.view(), top);
  }
  const Preamble preamble = read_preamble(text, top);
  const auto stated = text.sheet()        ? ','
                      : options.separator ? options.separator
                                          : preamble.separator;
  TextPlan plan{.separator = stated ? *stated : find_separator(text, preamble.end)};
  if (const char c = plan.separator; c == '"' || c == '\n' || c == '\r' || (c & 0x80) != 0) {
    refuse_input("{}: the separator must be an ASCII character, and no quote or line end.",
                 text.name());
  }

  const Place start = start_of_table(text, preamble, plan.separator, options, expected);
  const Head head(text, start, plan.separator);
  const Layout& layout = plan.layout = find_layout(head, options, expected);
  if (layout.doubtful) refuse_doubtful_header(text.name(), head.place(layout.first_row).line);
  note_lines_passed(head, plan, text, notes);
  plan.decimal_mark = options.decimal_mark ? options.decimal_mark : find_decimal_mark(head);
  // Rows of bare separators are not in the head, but may be the first rows of data.
  plan.first_row = start;
  if (layout.first_row > 0) {
    Splitter splitter(text, head.place(layout.first_row - 1), plan.separator);
    Record passed;
    splitter.next(passed);
    plan.first_row = splitter.place();
  }
  plan.names.resize(head.width());
  if (layout.header) {
    const Record& header = head.records()[*layout.header];
    plan.header_line = head.place(*layout.header).line;
    plan.names.assign(layout.short_header ? 1 : 0, "");
    plan.names.insert(plan.names.end(), header.begin(), header.end());
  }
  return plan;
}

void refuse_doubtful_header(const std::string& file, std::size_t line) {
  refuse_input(
      "{}, line {}: this is unlike the rows below, but may be a row too. Give --header yes if it "
      "holds the columns' names, or --header no if it is data.",
      file, line);
}

}  // namespace swarmsift::reading
