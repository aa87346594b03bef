#pragma once

#include <fmt/core.h>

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

/// What the user should know about a reading.
class Notes {
 public:
  void add(std::string note) { general_.push_back(std::move(note)); }
  /// Columns with the same remark share a line, so that a wide table cannot flood the screen.
  void remark(std::string_view column, std::string_view remark);
  std::vector<std::string> lines() const;

 private:
  std::vector<std::string> general_;
  std::vector<std::pair<std::string, NameList>> remarks_;
};

}  // namespace swarmsift::reading
