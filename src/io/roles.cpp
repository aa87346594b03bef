#include "io/roles.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/numbers.hpp"

namespace swarmsift::reading {
namespace {

// In fewer rows than this, values may all differ or count upwards by chance.
constexpr std::size_t fewest_telling_rows = 10;

// More whole numbers than this may be counts, and must look like the codes of classes.
constexpr std::size_t most_plain_classes = 20;

// The most telling name has the lowest rank.
std::optional<std::size_t> label_name_rank(std::string_view name) {
  static constexpr auto names = std::to_array<std::string_view>({"class", "label", "target", "y"});
  const auto* found = std::ranges::find(names, lower_case(name));
  if (found == names.end()) return {};
  return found - names.begin();
}

// Such as id, patient_id or PassengerId.
bool is_identifier_name(std::string_view name) {
  const std::string lower = lower_case(name);
  if (is_one_of(lower, {"id", "uuid", "guid", "identifier"})) return true;
  if (lower.starts_with("unnamed: 0")) return true;  // A pandas index that was saved twice.
  if (lower.size() < 3) return false;
  const auto is_gap = [](char c) { return c == '_' || c == ' ' || c == '.' || c == '-'; };
  if (lower.starts_with("id") && is_gap(lower[2])) return true;
  const char before = name[name.size() - 3];
  const bool new_word = name[name.size() - 2] == 'I' && before >= 'a' && before <= 'z';
  return lower.ends_with("id") && (is_gap(before) || new_word);
}

// Such as name, sample or index: an identifier's only if no value is repeated.
bool may_be_identifier_name(std::string_view name) {
  return is_one_of(lower_case(name), {"#", "index", "idx", "row", "rowid", "rownames", "row.names",
                                      "name", "sample", "samples", "sampleid", "subject", "patient",
                                      "patientid", "userid", "gene", "probe", "feature"});
}

// Such as id, patient_id or sample: a name that says what it identifies.
bool identifies_samples(std::string_view name) {
  if (is_identifier_name(name) && lower_case(name).ends_with("id")) {
    name.remove_suffix(2);
    name = name.substr(0, name.find_last_not_of("_ .-") + 1);
  }
  return name.empty() || may_be_identifier_name(name);
}

bool holds_classes(const ColumnProfile& profile) {
  if (profile.distinct <= 2) return true;
  const bool mostly_distinct = profile.distinct * 2 > profile.filled;
  if (profile.word_cells * 2 > profile.filled) {
    return profile.filled < fewest_telling_rows || profile.distinct * 10 <= profile.filled * 9;
  }
  if (profile.fractions) return profile.distinct <= 10 && !mostly_distinct;
  if (profile.distinct > most_plain_classes)
    return profile.singles * 5 <= profile.distinct && profile.distinct * 3 <= profile.filled;
  return profile.distinct < fewest_telling_rows || !mostly_distinct;
}

// Codes count from 0 or 1, or are scattered, and a class's size says nothing of the next one's. The
// frequencies of a quantity rise and fall smoothly, or it fills a range that starts anywhere.
bool counts_something(const RawColumn& label) {
  std::map<double, double> counts;
  for (const double cell : label.cells) {
    if (!is_missing(cell)) ++counts[cell];
  }
  if (counts.size() < 2) return false;
  std::vector<double> roots;
  double steps = 0;
  for (const auto& [value, count] : counts) {
    if (!roots.empty()) steps += std::pow(std::sqrt(count) - roots.back(), 2);
    roots.push_back(std::sqrt(count));
  }
  // Von Neumann's ratio is about 2 for independent sizes.
  const auto size = static_cast<double>(roots.size());
  const bool is_smooth =
      steps < 0.8 * (size - 1) * std::pow(deviation_of(roots), 2) && deviation_of(roots) > 0.5;
  const double low = counts.begin()->first;
  return is_smooth || (low != 0 && low != 1 && size > 0.8 * (counts.rbegin()->first - low));
}

NameList possible_labels(const RawTable& table) {
  constexpr std::size_t most_tried = 200;
  NameList words;
  NameList numbers;
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    const RawColumn& column = table.columns[c];
    if (c >= most_tried && c + most_tried < table.columns.size()) continue;
    const ColumnProfile profile = profile_of(column);
    if (profile.distinct < 2 || profile.distinct > 30 || profile.fractions ||
        !holds_classes(profile))
      continue;
    (profile.word_cells > 0 || column.is_declared_categorical() ? words : numbers).add(column.name);
  }
  return words.empty() ? numbers : words;
}

}  // namespace

bool names_label(std::string_view name) { return label_name_rank(name).has_value(); }

bool names_identifier(std::string_view name) {
  return is_identifier_name(name) || may_be_identifier_name(name);
}

std::optional<std::size_t> named_label(const RawTable& table, const std::vector<bool>& taken) {
  if (table.declared_label && !taken[*table.declared_label]) return table.declared_label;
  std::optional<std::size_t> best;
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    const auto rank = label_name_rank(table.columns[c].name);
    if (rank && !taken[c] && (!best || rank <= label_name_rank(table.columns[*best].name)))
      best = c;
  }
  return best;
}

std::size_t default_label(const RawTable& table, const std::vector<bool>& taken) {
  if (const auto named = named_label(table, taken)) return *named;
  for (std::size_t c = table.columns.size(); c-- > 0;) {
    const RawColumn& column = table.columns[c];
    if (!taken[c] && column.declared != Declared::row_names && column.declared != Declared::meta &&
        !column.is_empty())
      return c;
  }
  refuse_input("{}: no column is left to be the label. Name one with --label.", table.file);
}

Task task_of(const RawColumn& label, const RawTable& table) {
  if (label.is_declared_categorical()) return Task::classification;
  const ColumnProfile profile = profile_of(label);
  if (holds_classes(profile)) {
    const bool is_named_so = is_one_of(lower_case(label.name), {"class", "label"}) && !table.sparse;
    const bool may_count = profile.distinct > most_plain_classes && profile.word_cells == 0;
    return may_count && !is_named_so && counts_something(label) ? Task::regression
                                                                : Task::classification;
  }
  RawColumn settled = label;
  Notes unheard;
  if (settle_if_numeric(settled, table, unheard)) return Task::regression;
  refuse_input(
      "{}: the label {} has {} different values in {}, so it looks like an identifier, not like "
      "classes. {}",
      table.file, shown(label.name), profile.distinct, counted(profile.filled, "row"),
      advice_on_label(table));
}

std::string advice_on_label(const RawTable& table) {
  const NameList others = possible_labels(table);
  return fmt::format(
      "Choose the label with --label{}, or name it in --categorical if these are classes.{}",
      others.empty() ? "" : fmt::format(" (perhaps {})", others.text()),
      others.empty() && !table.transposed && !table.sparse
          ? " If samples are in columns, give --transpose and --labels."
          : "");
}

bool is_named_identifier(const RawColumn& column, const RawTable& table) {
  const bool clear = is_identifier_name(column.name);
  if (!clear && !may_be_identifier_name(column.name)) return false;
  const ColumnProfile profile = profile_of(column);
  if (profile.fractions || profile.filled == 0) return false;
  // Among the thousands of names in a matrix, some end in "id" by chance.
  if (table.transposed && profile.word_cells == 0 && !identifies_samples(column.name)) return false;
  if (profile.distinct == profile.filled) {
    return clear || profile.word_cells > 0 || profile.filled >= fewest_telling_rows;
  }
  // A code of few values, such as region_id, is a feature like any other.
  return clear && (profile.distinct > 10 || profile.distinct * 2 > profile.filled ||
                   lower_case(column.name) == "id");
}

bool is_row_counter(const RawColumn& column) {
  const std::vector<double>& cells = column.cells;
  return cells.size() >= fewest_telling_rows && (cells[0] == 0 || cells[0] == 1) &&
         std::ranges::adjacent_find(cells, [](double a, double b) { return b != a + 1; }) ==
             cells.end();
}

std::optional<std::string_view> fault_of_text(const ColumnProfile& profile) {
  if (profile.dates) return "dates";
  constexpr std::size_t sentence_bytes = 40;
  const bool long_words = profile.word_bytes > profile.distinct * sentence_bytes;
  if (long_words && profile.distinct > 2 && profile.distinct * 2 > profile.filled)
    return "free text";
  if (profile.filled < fewest_telling_rows) return {};
  if (profile.distinct == profile.filled) return identifier_reason;
  if (profile.distinct > 20 && profile.singles * 2 > profile.filled) return "free text";
  return {};
}

}  // namespace swarmsift::reading
