#pragma once

#include <algorithm>
#include <optional>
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

/// The value of another enum that has the same name, if there is one.
template <class Other, class Enum>
std::optional<Other> namesake(Enum value) {
  for (const auto& [name, other] : names_of(Other{})) {
    if (name == name_of(value)) return other;
  }
  return {};
}

/// An enum's own names, whose values count from 0, and then the further names of another enum. So
/// a job's list of algorithms takes in every swarm of its kind.
template <class Other, class Enum>
Names<Enum> with_names_of(Names<Enum> names) {
  for (const auto& other : names_of(Other{})) {
    if (std::ranges::count(names, other.first, &Names<Enum>::value_type::first) == 0)
      names.emplace_back(other.first, static_cast<Enum>(names.size()));
  }
  return names;
}

}  // namespace swarmsift
