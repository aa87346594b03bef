#include "io/names.hpp"

#include <algorithm>
#include <array>

#include "io/cell.hpp"

namespace swarmsift::reading {

std::optional<std::size_t> label_name_rank(std::string_view name) {
  static constexpr auto names = std::to_array<std::string_view>({"class", "label", "target", "y"});
  const auto* found = std::find(names.begin(), names.end(), lower_case(name));
  if (found == names.end()) return {};
  return found - names.begin();
}

bool is_identifier_name(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "id" || lower == "uuid" || lower == "guid" || lower == "identifier") return true;
  if (lower.starts_with("unnamed: 0")) return true;  // A pandas index that was saved twice.
  if (lower.size() < 3) return false;
  const auto is_gap = [](char c) { return c == '_' || c == ' ' || c == '.' || c == '-'; };
  if (lower.starts_with("id") && is_gap(lower[2])) return true;
  const char before = name[name.size() - 3];
  const bool new_word = name[name.size() - 2] == 'I' && before >= 'a' && before <= 'z';
  return lower.ends_with("id") && (is_gap(before) || new_word);
}

bool may_be_identifier_name(std::string_view name) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"#", "index", "idx", "row", "rowid", "rownames", "row.names", "name", "sample", "samples",
       "sampleid", "subject", "patient", "patientid", "userid", "gene", "probe", "feature"});
  return std::find(names.begin(), names.end(), lower_case(name)) != names.end();
}

bool identifies_samples(std::string_view name) {
  if (is_identifier_name(name) && lower_case(name).ends_with("id")) {
    name.remove_suffix(2);
    name = name.substr(0, name.find_last_not_of("_ .-") + 1);
  }
  return name.empty() || may_be_identifier_name(name);
}

}  // namespace swarmsift::reading
