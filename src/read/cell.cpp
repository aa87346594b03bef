#include "read/cell.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

namespace swarmsift {

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || !std::isfinite(value)) return {};
  return value;
}

bool means_missing(std::string_view text) { return text.empty() || text == "?" || text == "NA"; }

bool needs_text_mark(std::string_view text) {
  return text.find_first_of("=+-@\t\r") == 0 && !parse_number(text);
}

}  // namespace swarmsift
