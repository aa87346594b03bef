#include <algorithm>
#include <numeric>
#include <utility>

#include "io/formats.hpp"
#include "io/layout.hpp"
#include "io/written.hpp"

namespace swarmsift::reading {
namespace {

// Gives records that are as wide as the table, and refuses those that cannot be made so.
class RowReader {
 public:
  RowReader(const Text& text, const TextPlan& plan, Notes& notes)
      : text_(text),
        plan_(plan),
        notes_(notes),
        splitter_(text, plan.first_row, plan.separator),
        needed_(plan.names.size()) {
    while (plan.has_header() && needed_ > 0 && plan.names[needed_ - 1].empty()) --needed_;
  }

  bool next(Record& record) {
    for (;;) {
      splitter_.forget();
      const std::size_t expected_line = splitter_.place().line;
      if (!splitter_.next(record)) return false;
      const std::size_t width = plan_.names.size();
      if (repeats_header(record)) continue;
      if (record.size() == width) return true;
      if (filled_cells(record) == 0) continue;
      const std::size_t cells = record.size();
      while (record.size() > width && record.back().empty()) record.pop_back();
      if (record.size() >= needed_ && record.size() <= width) {
        record.resize(width);
        return true;
      }
      const std::size_t at = line();
      if (is_comment(text_.view().substr(splitter_.record_place().offset)) && !is_data(record))
        continue;
      if (at > expected_line && only_remarks_follow(record)) {
        notes_.add(
            fmt::format("The table in {} ends above the remark in line {}.", text_.name(), at));
        return false;
      }
      refuse_input("{}, line {}: {}, but {} {}. {}", text_.name(), at, counted(cells, "cell"),
                   plan_.has_header() ? "the header has" : "other rows have", width,
                   cells > width ? fmt::format("Does a cell hold a {} that needs quotes?",
                                               separator_name(plan_.separator))
                                 : "Is a cell left out, or a quote left open?");
    }
  }

  std::uint32_t line() const { return static_cast<std::uint32_t>(splitter_.record_place().line); }
  const std::vector<std::size_t>& quoted() const { return splitter_.quoted(); }

 private:
  // As when files are joined end to end. Each may start with a byte-order mark.
  bool repeats_header(const Record& record) {
    const auto names = std::span(plan_.names).subspan(plan_.layout.short_header ? 1 : 0);
    if (!plan_.layout.firm_header || record.size() != names.size() || names.size() < 2 ||
        !std::equal(record.rbegin(), record.rend() - 1, names.rbegin()))
      return false;
    if (record[0].find(names[0]) == std::string_view::npos) return false;
    if (!std::exchange(header_was_repeated_, true)) {
      notes_.add(fmt::format("Lines of {} that repeat the header were skipped, from line {} on.",
                             text_.name(), line()));
    }
    return true;
  }

  // A row may start with #12, and must not be lost as a comment when it is ragged.
  static bool is_data(const Record& record) {
    return record.size() > 1 && record[0].find(' ') == std::string_view::npos &&
           record[0].size() > 1 && std::any_of(record.begin() + 1, record.end(), looks_like_number);
  }

  bool only_remarks_follow(Record& record) {
    do {
      if (filled_cells(record) * 2 > plan_.names.size() || looks_like_number(record[0]))
        return false;
    } while (splitter_.next(record));
    return true;
  }

  const Text& text_;
  const TextPlan& plan_;
  Notes& notes_;
  Splitter splitter_;
  // Cells under empty names at the end of the header may be left out.
  std::size_t needed_;
  bool header_was_repeated_ = false;
};

// No more rows than lines, nor than the text has room for.
std::size_t most_records(const Text& text, const TextPlan& plan) {
  const std::size_t lines =
      text.line_count() + 1 - std::min(plan.first_row.line, text.line_count());
  return std::min(lines, text.view().size() / std::max<std::size_t>(plan.names.size(), 1) + 1);
}

// Calls `add` with each cell's position and spelling. A quoted cell is text.
template <class Add>
void add_cells(const Record& record, const RowReader& reader, Spelling unquoted, Add add) {
  std::size_t c = 0;
  for (const std::size_t quoted : reader.quoted()) {
    if (quoted >= record.size()) break;
    while (c < quoted) add(c++, unquoted);
    add(c++, Spelling::kept);
  }
  while (c < record.size()) add(c++, unquoted);
}

// New rows need no quotes to tell apart what training did.
Spelling spelling_for(const Schema* schema) {
  const auto is_spelt = [](const std::vector<std::string>& texts) {
    return std::ranges::any_of(texts, [](const std::string& text) {
      return text.ends_with('0') && text.find('.') < text.size() && parse_number(text);
    });
  };
  return schema != nullptr && (is_spelt(schema->classes) ||
                               std::ranges::any_of(schema->features, is_spelt, &Column::categories))
             ? Spelling::kept
             : Spelling::free;
}

void read_rows(RawTable& table, RowReader& reader, const TextPlan& plan, Spelling unquoted,
               std::size_t capacity) {
  table.columns.resize(plan.names.size());
  for (std::uint32_t c = 0; c < plan.names.size(); ++c) {
    table.columns[c].name = plan.names[c];
    table.columns[c].position = c + 1;
    table.columns[c].cells.reserve(capacity);
    if (const auto& declared = plan.layout.declarations.columns; c < declared.size())
      table.columns[c].declared = declared[c];
  }
  if (plan.has_header() && plan.names[0].empty()) table.columns[0].declared = Declared::row_names;
  table.origins.reserve(capacity);
  table.first_line = static_cast<std::uint32_t>(plan.first_row.line);
  for (Record record; reader.next(record);) {
    add_cells(record, reader, unquoted, [&](std::size_t c, Spelling spelling) {
      RawColumn& column = table.columns[c];
      column.add(record[c], table.decimal_mark,
                 column.declared == Declared::categorical ? Spelling::kept : spelling);
    });
    if (record[0].empty() && filled_cells(record) == 0)
      table.blank_rows.push_back(table.row_count());
    table.origins.push_back(reader.line());
  }
}

void read_transposed(RawTable& table, RowReader& reader, const TextPlan& plan, Spelling unquoted,
                     std::size_t capacity) {
  table.origins.resize(std::max<std::size_t>(plan.names.size(), 1) - 1);
  std::iota(table.origins.begin(), table.origins.end(), 2U);
  table.columns.reserve(capacity + 1);
  if (plan.has_header()) {
    RawColumn names{.declared = Declared::row_names,
                    .line = static_cast<std::uint32_t>(plan.header_line)};
    for (const std::string& name : std::span(plan.names).subspan(1)) names.add(name, '.');
    table.columns.push_back(std::move(names));
  }
  std::uint32_t position = 0;
  for (Record record; reader.next(record);) {
    if (filled_cells(record) == 0) continue;
    RawColumn column{.position = ++position, .line = reader.line(), .name = std::string(record[0])};
    column.cells.reserve(table.row_count());
    add_cells(record, reader, unquoted, [&](std::size_t c, Spelling spelling) {
      if (c > 0) column.add(record[c], table.decimal_mark, spelling);
    });
    table.columns.push_back(std::move(column));
  }
  for (std::uint32_t row = 0; row < table.row_count(); ++row) {
    const auto is_blank_there = [&](const RawColumn& column) {
      return is_missing(column.cells[row]) && !word_in(column.cells[row]);
    };
    if (std::ranges::all_of(table.columns, is_blank_there)) table.blank_rows.push_back(row);
  }
}

// The first line was read as a row, but nothing in the whole file is like its words.
bool first_row_stands_alone(const RawTable& table, const Layout& layout) {
  std::size_t row = 0;
  while (table.is_blank_row(row)) ++row;
  if (row >= table.row_count()) return false;
  return !layout.novel_columns.empty() && std::ranges::all_of(layout.novel_columns, [&](auto c) {
    const std::vector<double>& cells = table.columns[c].cells;
    return std::ranges::count(cells, word_in(cells[row]), word_in) == 1;
  });
}

// A spreadsheet's last row of sums is no sample.
void drop_totals(RawTable& table, const std::string& file, const Schema* schema, Notes& notes) {
  std::size_t row = table.row_count();
  while (row > 0 && table.is_blank_row(row - 1)) --row;
  if (row-- < 3) return;
  const RawColumn& first = table.columns[0];
  const auto word = word_in(first.cells[row]);
  if (!word) return;
  const std::string text = lower_case(first.words[*word]);
  if (!is_one_of(text, {"total", "totals", "total:", "grand total", "sum"})) return;
  const auto same = [&](double cell) { return word_in(cell) == word; };
  if (std::ranges::count_if(first.cells, same) > 1) return;
  const auto has_it = [&](const std::vector<std::string>& categories) {
    return std::ranges::count(categories, text, lower_case) > 0;
  };
  if (schema != nullptr && std::ranges::any_of(schema->features, has_it, &Column::categories))
    return;
  notes.add(fmt::format("Line {} of {} was skipped: it holds totals.", table.origins[row], file));
  for (RawColumn& column : table.columns) column.cells.resize(row);
  table.origins.resize(row);
  std::erase_if(table.blank_rows, [&](std::uint32_t blank) { return blank > row; });
}

}  // namespace

RawTable read_delimited(const Text& text, const ReadOptions& options, const Expected& expected,
                        Notes& notes) {
  TextPlan plan = make_plan(text, options, expected, notes);
  // New rows that show no decimal mark have that of the training rows.
  if (const Schema* schema = expected.schema; !plan.decimal_mark && plan.separator != ',' &&
                                              schema != nullptr &&
                                              schema->file_form.decimal_mark == ',')
    plan.decimal_mark = ',';
  RawTable table{.form = fmt::format("{}{}{}{}",
                                     text.sheet() ? "sheet " + shown(*text.sheet())
                                                  : separator_name(plan.separator) + "-separated",
                                     plan.decimal_mark == ',' ? ", decimal commas" : "",
                                     plan.has_header() ? "" : ", no header",
                                     options.transpose ? ", transposed" : ""),
                 .declared_label = plan.layout.declarations.label,
                 .has_names = plan.has_header() || options.transpose,
                 .has_units = plan.has_units(),
                 .transposed = options.transpose,
                 .decimal_mark = plan.decimal_mark.value_or('.'),
                 .decimal_mark_known = plan.decimal_mark || plan.separator == ','};
  if (table.declared_label >= plan.names.size()) table.declared_label.reset();
  RowReader reader(text, plan, notes);
  const std::size_t capacity = most_records(text, plan);
  const Spelling unquoted = spelling_for(expected.schema);
  if (options.transpose) {
    text.budget().check_table(plan.names.size(), capacity);
    read_transposed(table, reader, plan, unquoted, capacity);
  } else {
    text.budget().check_table(capacity, plan.names.size());
    read_rows(table, reader, plan, unquoted, capacity);
    if (first_row_stands_alone(table, plan.layout))
      refuse_doubtful_header(text.name(), table.origins[0]);
    drop_totals(table, text.name(), expected.schema, notes);
  }
  return table;
}

}  // namespace swarmsift::reading
