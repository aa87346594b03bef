#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/wording.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift::reading {

template <class... Args>
[[noreturn]] void refuse_input(fmt::format_string<Args...> format, Args&&... args) {
  throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

/// Names under their headings, which keep the order of their first use.
using NameGroups = std::vector<std::pair<std::string, NameList>>;

inline void add_under(NameGroups& groups, std::string_view heading, std::string_view name) {
  auto group = std::ranges::find_if(groups, [&](const auto& g) { return g.first == heading; });
  if (group == groups.end()) group = groups.emplace(group, heading, NameList{});
  group->second.add(name);
}

/// What the user should know about a reading.
class Notes {
 public:
  void add(std::string note) { general_.push_back(std::move(note)); }
  /// Columns with the same remark share a line, so that a wide table cannot flood the screen.
  void remark(std::string_view column, std::string_view text) { add_under(remarks_, text, column); }

  std::vector<std::string> lines() const {
    std::vector<std::string> lines = general_;
    for (const auto& [remark, columns] : remarks_) {
      lines.push_back(
          fmt::format("Column{} {}: {}", columns.size() > 1 ? "s" : "", columns.text(), remark));
    }
    return lines;
  }

 private:
  std::vector<std::string> general_;
  NameGroups remarks_;
};

}  // namespace swarmsift::reading
