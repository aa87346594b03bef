#pragma once

#include <string_view>
#include <utility>
#include <vector>

namespace swarmsift {

/// The words for an enum's values on the command line and in stored files. Each such enum has an
/// overload of `names_of` beside it.
template <class Enum>
using Names = std::vector<std::pair<std::string_view, Enum>>;

template <class Enum>
std::string_view name_of(Enum value) {
  for (const auto& [name, named] : names_of(value)) {
    if (named == value) return name;
  }
  return {};
}

}  // namespace swarmsift
