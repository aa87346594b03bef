#include "io/feature_lists.hpp"

#include <set>

#include "io/columns.hpp"
#include "io/source.hpp"
#include "io/written.hpp"

namespace swarmsift {
namespace {

using namespace reading;

/// The file's rows that name a feature, and those features.
std::pair<RawTable, std::vector<std::string>> read_feature_list(const std::string& path,
                                                                const Table& table,
                                                                std::string_view what) {
  Source source(path, {.format = FileFormat::delimited, .header = false}, {});
  RawTable list = std::move(source.data());
  if (list.filled_width() != 2)
    refuse_input("{}: it must have two columns, feature and {}.", list.file, what);
  list.columns[0].name = "feature";
  list.columns[1].name = what;
  RawTable named;
  for (const Column& column : table.features()) named.columns.push_back({.name = column.name});
  ColumnIndex index(named);

  list.columns[0].declared = Declared::nominal;
  const std::vector<std::string> texts = cell_texts(list.columns[0]);
  std::vector<std::string> features;
  std::set<std::size_t> listed;
  Rows rows;
  for (std::uint32_t row = 0; row < texts.size(); ++row) {
    const auto found = index.by_name(tidy(texts[row]));
    const bool is_header = row == 0 && word_in(list.columns[1].cells[0]) &&
                           !looks_like_number(cell_texts(list.columns[1])[0]);
    if (list.is_blank_row(row) || (!found && is_header)) continue;
    if (!found || !listed.insert(*found).second) {
      refuse_input("{}: {} is {}. Correct it, or remove the line.",
                   list.where(list.columns[0], row), shown(texts[row]),
                   found ? "listed twice" : "no feature of the table");
    }
    features.push_back(table.features()[*found].name);
    rows.push_back(row);
  }
  list.take_rows(rows);
  return {std::move(list), std::move(features)};
}

}  // namespace

std::map<std::string, std::string> read_feature_groups(const std::string& path,
                                                       const Table& table) {
  const auto [list, features] = read_feature_list(path, table, "group");
  const std::vector<std::string> texts = cell_texts(list.columns[1]);
  std::map<std::string, std::string> groups;
  for (std::size_t row = 0; row < features.size(); ++row) {
    if (!texts[row].empty()) groups[features[row]] = texts[row];
  }
  return groups;
}

std::map<std::string, double> read_feature_costs(const std::string& path, const Table& table) {
  const auto [list, features] = read_feature_list(path, table, "cost");
  const std::vector<double> numbers = amounts_in(list.columns[1], list, "a cost");
  std::map<std::string, double> costs;
  for (std::size_t row = 0; row < features.size(); ++row) costs[features[row]] = numbers[row];
  return costs;
}

}  // namespace swarmsift
