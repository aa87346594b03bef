#include "io/messages.hpp"

#include <algorithm>

namespace swarmsift::reading {

void Notes::remark(std::string_view column, std::string_view remark) {
  auto found = std::find_if(remarks_.begin(), remarks_.end(),
                            [&](const auto& entry) { return entry.first == remark; });
  if (found == remarks_.end()) found = remarks_.emplace(found, remark, NameList{});
  found->second.add(column);
}

std::vector<std::string> Notes::lines() const {
  std::vector<std::string> lines = general_;
  for (const auto& [remark, columns] : remarks_) {
    lines.push_back(
        fmt::format("Column{} {}: {}", columns.size() > 1 ? "s" : "", columns.text(), remark));
  }
  return lines;
}

}  // namespace swarmsift::reading
