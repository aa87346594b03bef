#include "io/cell_formats.hpp"

#include <fmt/chrono.h>

#include <cmath>
#include <map>

#include "io/cell.hpp"
#include "io/xml.hpp"

namespace swarmsift::reading {

CellFormats::CellFormats(ZipArchive& archive, const std::string& styles_part, bool counts_from_1904)
    : counts_from_1904_(counts_from_1904) {
  std::map<std::size_t, Kind> own;
  bool in_cell_styles = false;
  const auto on_start = [&](const Tag& tag) {
    const std::size_t format = parse_index(tag["numFmtId"]).value_or(0);
    if (tag.name == "numFmt") own.emplace(format, kind_of_code(tag["formatCode"]));
    if (tag.name == "xf" && in_cell_styles)
      styles_.push_back(own.contains(format) ? own[format] : kind_of_built_in(format));
    in_cell_styles |= tag.name == "cellXfs";
  };
  const auto on_end = [&](std::string_view name, std::string_view /*text*/) {
    in_cell_styles &= name != "cellXfs";
  };
  read_xml(archive, styles_part, {on_start, on_end});
}

// The formats that need no code, by their numbers in Office Open XML. 46 is a duration.
CellFormats::Kind CellFormats::kind_of_built_in(std::size_t format) {
  const auto within = [&](std::size_t first, std::size_t last) {
    return format >= first && format <= last;
  };
  return within(14, 22) || within(27, 36) || format == 45 || format == 47 || within(50, 58)
             ? Kind::date
             : Kind::number;
}

CellFormats::Kind CellFormats::kind_of_code(std::string_view code) {
  const std::string lower = lower_case(code);
  if (lower.starts_with("[h") || lower.starts_with("[m]") || lower.starts_with("[mm]") ||
      lower.starts_with("[s"))
    return Kind::number;
  for (std::size_t i = 0; i < lower.size(); ++i) {
    const char c = lower[i];
    if (c == 'd' || c == 'm' || c == 'y' || c == 'h' || c == 's') return Kind::date;
    // Literal text, colours and locales.
    if (c == '\\' || c == '_' || c == '*') ++i;
    if (c == '"' || c == '[') i = std::min(lower.find(c == '[' ? ']' : '"', i + 1), lower.size());
  }
  return Kind::number;
}

std::string CellFormats::text_of(std::string_view number, std::size_t style) const {
  const Kind kind = style < styles_.size() ? styles_[style] : Kind::number;
  const auto value = kind == Kind::number ? std::nullopt : parse_number(number);
  if (!value) return std::string(number);
  constexpr double last_day = 2'958'465;
  if (*value < 0 || *value > last_day) return std::string(number);
  constexpr long day = 86'400;
  const long days_to_1970 = counts_from_1904_ ? 24'107 : 25'569;
  const long seconds = std::lround(*value * day);
  const std::tm time = fmt::gmtime(static_cast<std::time_t>(seconds - days_to_1970 * day));
  return seconds < day        ? fmt::format("{:%H:%M:%S}", time)
         : seconds % day == 0 ? fmt::format("{:%Y-%m-%d}", time)
                              : fmt::format("{:%Y-%m-%d %H:%M:%S}", time);
}

}  // namespace swarmsift::reading
