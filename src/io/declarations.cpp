
#include <algorithm>
#include <map>

#include "io/layout.hpp"
#include "io/written.hpp"

namespace swarmsift::reading {
namespace {

bool is_in_column(std::string_view cell, std::span<const Record> records, std::size_t c) {
  return std::ranges::any_of(
      records, [&](const Record& record) { return c < record.size() && record[c] == cell; });
}

std::optional<Declared> type_in(std::string_view cell, std::span<const Record> below,
                                std::size_t c) {
  using enum Declared;
  static const std::map<std::string, Declared> types{
      {"", nothing},      {"#q2:types", row_names},  {"c", numeric},
      {"d", categorical}, {"continuous", numeric},   {"numeric", numeric},
      {"s", nothing},     {"discrete", categorical}, {"categorical", categorical},
      {"t", date},        {"string", nothing},       {"text", nothing},
      {"time", date}};
  if (const auto type = types.find(lower_case(cell)); type != types.end()) return type->second;
  // Orange also lists a column's values.
  if (cell.find(' ') == std::string_view::npos) return {};
  while (!cell.empty()) {
    if (is_in_column(take_token(cell), below, c)) return categorical;
  }
  return {};
}

bool take_roles(const Record& roles, Declarations& declarations) {
  Declarations with_roles = declarations;
  for (std::size_t c = 0; c < roles.size(); ++c) {
    for (std::string_view cell = roles[c]; !cell.empty();) {
      const std::string_view role = take_token(cell);
      if (is_one_of(role, {"meta", "m", "ignore", "i", "weight", "w"})) {
        with_roles.columns[c] = Declared::meta;
      } else if (role == "class" || role == "c") {
        // Of several targets, the first is the label, and the others must not give it away.
        if (with_roles.label) with_roles.columns[c] = Declared::meta;
        with_roles.label = with_roles.label.value_or(c);
      } else if (role.find('=') == std::string_view::npos) {
        return false;
      }
    }
  }
  declarations = std::move(with_roles);
  return true;
}

}  // namespace

Declarations find_declarations(std::span<const Record> records, std::size_t width) {
  if (records.size() < 2 || records[0].size() != width) return {};
  Declarations declarations{.lines = 1};
  const auto below = records.subspan(1);
  std::size_t recurring = 0;
  for (std::size_t c = 0; c < width; ++c) {
    const std::string_view cell = records[0][c];
    const auto type = type_in(cell, below, c);
    const auto has_number = [c](const Record& row) {
      return c < row.size() && looks_like_number(row[c]);
    };
    if (!type || (cell == "c" && std::ranges::none_of(below, has_number))) return {};
    declarations.columns.push_back(*type);
    recurring += !cell.empty() && is_in_column(cell, below.subspan(1), c) ? 1 : 0;
  }
  // Letters such as c and t may as well be a row of data, and then they come again.
  if ((filled_cells(records[0]) - recurring) * 2 <= width) return {};
  if (below[0].size() <= width && take_roles(below[0], declarations)) ++declarations.lines;
  // Lists of values alone are as likely to be a row of phrases.
  const auto is_list = [](std::string_view cell) { return cell.find(' ') < cell.size(); };
  return declarations.lines == 1 && std::ranges::all_of(records[0], is_list) ? Declarations()
                                                                             : declarations;
}

}  // namespace swarmsift::reading
