#pragma once

#include <optional>

namespace swarmsift {
namespace detail {

template <class Archive, class T>
void field(Archive& archive, T& value) {
  archive.operator&(value);
}

template <class Archive, class T>
void field(Archive& archive, std::optional<T>& value) {
  bool present = value.has_value();
  field(archive, present);
  if (present && !value) value.emplace();
  if (present) field(archive, *value);
}

}  // namespace detail

/// The body of a Boost.Serialization `serialize` member: saves or loads each value in turn.
template <class Archive, class... Values>
void fields(Archive& archive, Values&... values) {
  (detail::field(archive, values), ...);
}

}  // namespace swarmsift
