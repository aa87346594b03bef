#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "io/cell.hpp"
#include "io/formats.hpp"
#include "io/text.hpp"

namespace swarmsift::reading {
namespace {

/// Takes the parts of one ARFF line off its front. A `%` outside quotes ends the line.
class ArffLine {
 public:
  struct Value {
    /// Valid until the next value is taken.
    std::string_view text;
    bool quoted = false;
  };

  /// Moves `place` to the next line.
  ArffLine(const Text& text, Place& place)
      : text_(text), number_(place.line), rest_(trimmed(take_line(text.view(), place))) {}

  std::size_t number() const { return number_; }
  bool at_end() { return next_is('%') || rest_.empty(); }

  bool next_is(char c) {
    rest_ = trimmed(rest_);
    return rest_.starts_with(c);
  }

  /// Takes `c` if it comes next.
  bool take(char c) {
    if (!next_is(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// A quoted value, or the text up to one of `stops`.
  Value take_value(std::string_view stops) {
    Value value{.quoted = next_is('\'') || rest_.starts_with('"')};
    if (value.quoted) {
      value.text = take_quoted();
    } else {
      const auto* end = std::ranges::find_if(
          rest_, [&](char c) { return c == '%' || std::ranges::find(stops, c) != stops.end(); });
      value.text = trimmed({rest_.begin(), end});
      rest_ = {end, rest_.end()};
    }
    if (value.text.size() > max_cell_bytes) {
      refuse(fmt::format("a value is longer than the limit of {}.", size_text(max_cell_bytes)));
    }
    return value;
  }

  /// Whether the rest of the line has a comma outside quotes.
  bool has_comma() const {
    for (ArffLine line = *this; !line.at_end() && !line.take('}');) {
      line.take_value(", \t}");
      if (line.next_is(',')) return true;
    }
    return false;
  }

  [[noreturn]] void refuse(std::string_view problem) const {
    refuse_input("{}, line {}: {}", text_.name(), number_, problem);
  }

 private:
  std::string_view take_quoted() {
    unescaped_.clear();
    for (std::size_t i = 1; i < rest_.size(); ++i) {
      char c = rest_[i];
      if (c == rest_[0]) {
        rest_.remove_prefix(i + 1);
        return trimmed(unescaped_);
      }
      if (c == '\\' && i + 1 < rest_.size()) {
        c = rest_[++i];
        c = c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : c;
      }
      unescaped_ += c;
    }
    refuse("a quote is left open. Close it, or put a backslash before it.");
  }

  const Text& text_;
  std::size_t number_;
  std::string_view rest_;
  std::string unescaped_;
};

// What the header says about a column's values.
struct Attribute {
  // The value of an entry that a sparse row leaves out.
  double omitted = 0;
  // The declared values that are numbers, for rows that write 1.0 where the header has 1.
  std::map<double, double> cell_of_number;
};

class ArffReader {
 public:
  ArffReader(const Text& text, Notes& notes) : text_(text), notes_(notes) {}

  RawTable read() && {
    read_header();
    apply_keel_roles();
    const std::size_t rows = count_rows();
    text_.budget().check_table(rows, table_.columns.size());
    for (RawColumn& column : table_.columns) column.cells.reserve(rows);
    for (; more_lines(); text_.passed(place_.offset)) {
      ArffLine line(text_, place_);
      if (!line.at_end()) read_row(line);
    }
    for (std::size_t c = 0; c < attributes_.size(); ++c) fill_omitted(c);
    if (!table_.weights.empty()) table_.weights.resize(table_.row_count(), 1.0);
    return std::move(table_);
  }

 private:
  bool more_lines() const { return place_.offset < text_.view().size(); }

  std::size_t count_rows() const {
    std::size_t rows = 0;
    for (Place place = place_; place.offset < text_.view().size(); text_.passed(place.offset)) {
      if (!ArffLine(text_, place).at_end()) ++rows;
    }
    return rows;
  }

  void read_header() {
    while (more_lines()) {
      ArffLine line(text_, place_);
      if (line.at_end()) continue;
      const std::string keyword = lower_case(line.take_value(" \t'\"").text);
      if (keyword == "@data") {
        if (attributes_.empty()) line.refuse("@data comes before any @attribute.");
        return;
      }
      if (keyword == "@attribute") {
        read_attribute(line);
      } else if (keyword == "@inputs" || keyword == "@input") {
        read_names(line, inputs_);
      } else if (keyword == "@outputs" || keyword == "@output") {
        read_names(line, outputs_);
      } else if (keyword != "@relation") {
        line.refuse(fmt::format("{} is not @relation, @attribute or @data. Start a comment with %.",
                                shown(keyword)));
      }
    }
    refuse_input("{}: the ARFF header has no @data line. Is the file cut short?", text_.name());
  }

  void read_names(ArffLine& line, Words& names) {
    for (; !line.at_end(); line.take(',')) {
      const std::string_view name = line.take_value(",").text;
      if (!declared_.find(name)) {
        line.refuse(
            fmt::format("{} is not the name of an attribute above. Correct it.", shown(name)));
      }
      names.add(name);
    }
  }

  void read_attribute(ArffLine& line) {
    if (attributes_.size() == max_columns) {
      line.refuse(fmt::format("more than {} columns, the limit.", max_columns));
    }
    RawColumn& column = table_.columns.emplace_back();
    Attribute& attribute = attributes_.emplace_back();
    column.name = line.take_value(" \t{").text;
    declared_.add(column.name);
    column.position = static_cast<std::uint32_t>(attributes_.size());
    if (line.take('{')) return read_categories(line, column, attribute);
    const std::string type = lower_case(line.take_value(" \t[").text);
    if (type == "numeric" || type == "real" || type == "integer") {
      column.declared = Declared::numeric;
    } else if (type == "string" || type == "date") {
      column.declared = type == "date" ? Declared::date : Declared::text;
      attribute.omitted = missing_cell;
    } else {
      line.refuse(
          fmt::format("attribute {} has the type {}, which cannot be read. Use numeric, string, "
                      "date or a list in braces, and quote a name with spaces.",
                      shown(column.name), shown(type)));
    }
  }

  static void read_categories(ArffLine& line, RawColumn& column, Attribute& attribute) {
    column.declared = Declared::nominal;
    const std::string_view stops = line.has_comma() ? ",}" : " \t}";
    while (!line.take('}')) {
      if (line.at_end()) line.refuse("the list of values has no closing brace.");
      const std::string_view value = line.take_value(stops).text;
      const double cell = word_cell(column.words.add(value));
      if (const auto number = parse_number(value)) attribute.cell_of_number.emplace(*number, cell);
      attribute.omitted = word_cell(0);
      line.take(',');
    }
  }

  void apply_keel_roles() {
    if (inputs_.empty() && outputs_.empty()) return;
    table_.form = "KEEL";
    for (std::size_t c = 0; c < table_.columns.size(); ++c) {
      RawColumn& column = table_.columns[c];
      const auto output = outputs_.find(column.name);
      if (output == 0) {
        table_.declared_label = c;
      } else if (output || (!inputs_.empty() && !outputs_.empty() && !inputs_.find(column.name))) {
        column.declared = Declared::unused;
      }
    }
  }

  void read_row(ArffLine& line) {
    if (line.take('{')) {
      read_sparse_values(line);
    } else {
      read_dense_values(line);
    }
    line.take(',');
    if (line.take('{')) {
      read_weight(line);
    } else if (!line.at_end()) {
      line.refuse(fmt::format("more values than the {}. Does a value need quotes?",
                              counted(attributes_.size(), "attribute")));
    }
    table_.origins.push_back(static_cast<std::uint32_t>(line.number()));
  }

  void read_weight(ArffLine& line) {
    const std::string_view text = line.take_value("}").text;
    const std::optional<double> weight = parse_number(text);
    if (!(weight >= 0.0))
      line.refuse(fmt::format("the weight {} is no number of at least 0.", shown(text)));
    table_.weights.resize(table_.row_count(), 1.0);
    table_.weights.push_back(weight.value_or(0));
  }

  void read_dense_values(ArffLine& line) {
    const std::string_view stops = line.has_comma() ? ",{\t" : " \t{";
    for (std::size_t c = 0; c < attributes_.size(); ++c) {
      const bool comma = c > 0 && line.take(',');
      if (!comma && line.at_end()) {
        line.refuse(fmt::format("{}, but there are {}. Write a missing value as ?.",
                                counted(c, "value"), counted(attributes_.size(), "attribute")));
      }
      add_value(line, c, line.take_value(stops));
    }
  }

  void read_sparse_values(ArffLine& line) {
    while (!line.take('}')) {
      if (line.at_end()) line.refuse("the sparse row has no closing brace.");
      const std::string_view token = line.take_value(" \t,}").text;
      const auto index = parse_index(token);
      if (!index || *index >= attributes_.size()) {
        line.refuse(
            fmt::format("{} is not an index from 0 to {}.", shown(token), attributes_.size() - 1));
      }
      if (table_.columns[*index].cells.size() > table_.row_count()) {
        line.refuse(fmt::format("index {} comes twice. Remove one.", *index));
      }
      add_value(line, *index, line.take_value(",}"));
      line.take(',');
    }
  }

  void fill_omitted(std::size_t c) {
    table_.columns[c].cells.resize(table_.row_count(), attributes_[c].omitted);
  }

  void add_value(const ArffLine& line, std::size_t c, ArffLine::Value value) {
    RawColumn& column = table_.columns[c];
    fill_omitted(c);
    if (!value.quoted && (value.text.empty() || value.text == "?" || value.text == "<null>")) {
      return column.cells.push_back(missing_cell);
    }
    if (column.declared != Declared::nominal) {
      return column.add(value.text, '.',
                        column.declared == Declared::text ? Spelling::kept : Spelling::free);
    }
    if (const auto word = column.words.find(value.text))
      return column.cells.push_back(word_cell(*word));
    const auto& declared = attributes_[c].cell_of_number;
    if (const auto number = parse_number(value.text); number && declared.contains(*number))
      return column.cells.push_back(declared.at(*number));
    if (!means_missing(value.text)) {
      line.refuse(fmt::format(
          "{} is not among the values declared for {}. Correct it, or add it to the list.",
          shown(value.text), shown(column.name)));
    }
    column.cells.push_back(missing_cell);
  }

  const Text& text_;
  Notes& notes_;
  Place place_;
  RawTable table_{.form = "ARFF"};
  std::vector<Attribute> attributes_;
  Words declared_;
  Words inputs_;
  Words outputs_;
};

}  // namespace

bool looks_like_arff(std::string_view text) {
  for (Place place; place.offset < text.size();) {
    std::string_view line = take_line(text, place);
    const std::string_view token = take_token(line);
    if (token.empty() || token.starts_with('%')) continue;
    const std::string keyword = lower_case(token.substr(0, 10));
    return keyword.starts_with("@relation") || keyword == "@attribute";
  }
  return false;
}

RawTable read_arff(const Text& text, Notes& notes) { return ArffReader(text, notes).read(); }

}  // namespace swarmsift::reading
