#include "render/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/wording.hpp"

namespace swarmsift {
namespace {

std::string escaped(const std::string& text) {
  // XML has no way to write the last two.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> replacements{
      {{"&", "&amp;"},
       {"<", "&lt;"},
       {">", "&gt;"},
       {"\"", "&quot;"},
       {"\xEF\xBF\xBE", "\uFFFD"},
       {"\xEF\xBF\xBF", "\uFFFD"}}};
  const std::string shown = printable(text);
  std::string safe;
  for (std::string_view rest = shown; !rest.empty();) {
    const auto* const found = std::ranges::find_if(
        replacements, [&](const auto& entry) { return rest.starts_with(entry.first); });
    const bool is_plain = found == replacements.end();
    safe += is_plain ? rest.substr(0, 1) : found->second;
    rest.remove_prefix(is_plain ? 1 : found->first.size());
  }
  return safe;
}

}  // namespace

Attribute::Attribute(std::string_view key, double number)
    : name(key), value(fmt::format("{:g}", std::round(10 * number) / 10)) {}

Markup::Markup(const std::string& text) : source_(escaped(text)) {}

std::string Markup::opening(std::string_view tag, const Attributes& attributes) {
  std::string source = fmt::format("<{}", tag);
  for (const auto& [name, value] : attributes) {
    source += fmt::format(" {}=\"{}\"", name, escaped(value));
  }
  return source;
}

Markup Markup::leaf(std::string_view tag, const Attributes& attributes) {
  Markup markup;
  markup.source_ = opening(tag, attributes) + "/>\n";
  return markup;
}

Markup Markup::element(std::string_view tag, const Attributes& attributes, const Markup& content) {
  Markup markup;
  markup.source_ = fmt::format("{}>{}</{}>\n", opening(tag, attributes), content.source_, tag);
  return markup;
}

Markup& Markup::operator+=(const Markup& more) {
  source_ += more.source_;
  return *this;
}

}  // namespace swarmsift
