#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace swarmsift::reading {

/// A number as it is written for people to read.
struct WrittenNumber {
  double value = 0;
  /// A currency, a percent sign or a unit such as "kg".
  std::string unit;
  /// Letters follow the digits with no space, as in "12kg" but also "4G".
  bool unit_attached = false;
};

/// Reads "1,234.5", "1 234.5", "(12)", "12-", "$12", "12 kg", a typographic minus and full-width
/// digits. With a decimal comma, points separate the thousands.
std::optional<WrittenNumber> parse_written_number(std::string_view text, char decimal_mark);

/// Whether the text is a number with either decimal mark, and with no unit but a symbol.
bool looks_like_number(std::string_view text);

/// Whether the text starts with a calendar date in one of the common orders, or is a time of day.
bool looks_like_date(std::string_view text);

constexpr char other_mark(char decimal_mark) { return decimal_mark == '.' ? ',' : '.'; }

}  // namespace swarmsift::reading
