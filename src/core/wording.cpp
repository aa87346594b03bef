#include "core/wording.hpp"

#include <fmt/core.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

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

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c |= 0x20;
  }
  return lower;
}

std::string printable(const std::string& text) {
  std::string shown;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    code < 0x20 || code == 0x7F ? shown += fmt::format("\\x{:02x}", code) : shown += byte;
  }
  return shown;
}

std::vector<std::string_view> characters_of(std::string_view text) {
  const auto is_trailing = [](char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
  };
  std::vector<std::string_view> characters;
  for (std::size_t from = 0, to = 1; from < text.size(); from = to++) {
    while (to < text.size() && is_trailing(text[to])) ++to;
    characters.push_back(text.substr(from, to - from));
  }
  return characters;
}

std::string percent(double share) {
  return std::isfinite(share) ? fmt::format("{:.1f}%", 100 * share) : "-";
}

std::string duration_text(double seconds) {
  if (seconds < 0.995) return fmt::format("{:.2f} s", seconds);
  if (seconds < 59.95) return fmt::format("{:.1f} s", seconds);
  const long whole = std::lround(seconds);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

std::string listed(const std::vector<std::string>& names, std::size_t most) {
  const std::size_t shown = std::min(most, names.size());
  const std::string text = fmt::format(
      "{}", fmt::join(names.begin(), names.begin() + static_cast<std::ptrdiff_t>(shown), ", "));
  return shown == names.size() ? text : fmt::format("{} and {} more", text, names.size() - shown);
}

}  // namespace swarmsift
