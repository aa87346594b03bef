#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace swarmsift {

/// With thousands separators, and the noun in the plural unless there is one: "1,024 rows".
std::string counted(std::size_t count, std::string_view noun);

/// Text from a file, made fit for a message: quoted, short, and with no control characters.
std::string shown(std::string_view text);

/// Names for a message, of which only the first few are spelled out.
class NameList {
 public:
  NameList() = default;
  explicit NameList(std::span<const std::string> names);

  void add(std::string_view name);
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::string text() const;

 private:
  std::string first_;
  std::size_t size_ = 0;
};

/// Only ASCII letters change.
std::string lower_case(std::string_view text);

/// Users' text for a terminal or a page: control characters are spelt out.
std::string printable(const std::string& text);

/// The code points of UTF-8 text.
std::vector<std::string_view> characters_of(std::string_view text);

/// "-" for NaN.
std::string percent(double share);
std::string duration_text(double seconds);
/// Joined by commas, with those after the first `most` only counted.
std::string listed(const std::vector<std::string>& names, std::size_t most = SIZE_MAX);

}  // namespace swarmsift
