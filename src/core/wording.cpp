#include "core/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace swarmsift {
namespace {

constexpr std::size_t names_spelled_out = 5;

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  const char* plural = noun.ends_with('s') || noun.ends_with("ch") ? "es" : "s";
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : plural);
}

std::string shown(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::size_t length = std::min(text.size(), longest);
  while (length > 0 && length < text.size() && is_continuation(text[length])) --length;
  std::string safe(text.substr(0, length));
  std::replace_if(
      safe.begin(), safe.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return fmt::format("'{}{}'", safe, length < text.size() ? "..." : "");
}

NameList::NameList(std::span<const std::string> names) {
  for (const std::string& name : names) add(name);
}

void NameList::add(std::string_view name) {
  if (++size_ <= names_spelled_out) first_ += (size_ > 1 ? ", " : "") + shown(name);
}

std::string NameList::text() const {
  if (size_ <= names_spelled_out) return first_;
  return fmt::format("{} and {} more", first_, size_ - names_spelled_out);
}

}  // namespace swarmsift
