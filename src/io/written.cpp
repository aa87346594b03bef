#include "io/written.hpp"

#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "io/cell.hpp"

namespace swarmsift::reading {
namespace {

constexpr std::size_t longest_written = 48;

std::string with_plain_digits(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  icu::UnicodeString plain = icu::UnicodeString::fromUTF8(tidy(text));
  for (std::int32_t i = 0; i < plain.length(); ++i) {
    constexpr char16_t full_width_offset = u'\uff10' - u'0';
    const char16_t c = plain[i];
    if (c >= u'\uff0b' && c <= u'\uff19') plain.setCharAt(i, c - full_width_offset);
    if (c == u'\u2212' || c == u'\u2013') plain.setCharAt(i, u'-');
    if (c == u'\u2019') plain.setCharAt(i, u'\'');
  }
  std::string utf8;
  return plain.toUTF8String(utf8);
}

std::string_view take_currency(std::string_view& text) {
  for (const std::string_view sign : {"$", "€", "£", "¥", "₹"}) {
    if (!text.starts_with(sign)) continue;
    text = trimmed(text.substr(sign.size()));
    return sign;
  }
  return {};
}

bool take_minus(std::string_view& text) {
  if (text.size() > 2 && text.starts_with('(') && text.ends_with(')')) {
    text = text.substr(1, text.size() - 2);
  } else if (text.starts_with('-')) {
    text.remove_prefix(1);
  } else if (text.ends_with('-')) {
    text.remove_suffix(1);
  } else {
    return false;
  }
  return true;
}

// Every group but the first has three digits, and the first does not start with a zero.
std::optional<double> parse_grouped(std::string_view text, char decimal_mark) {
  const std::size_t lead = std::ranges::find_if_not(text, is_digit) - text.begin();
  if (lead == 0 || lead > 3 || lead == text.size() || text[0] == '0') return {};
  const char gap = text[lead];
  if (gap != other_mark(decimal_mark) && gap != ' ' && gap != '\'') return {};
  std::string digits(text.substr(0, lead));
  for (text.remove_prefix(lead); text.starts_with(gap); text.remove_prefix(4)) {
    if (text.size() < 4 || !std::all_of(&text[1], &text[1] + 3, is_digit)) return {};
    digits += text.substr(1, 3);
  }
  if (!text.empty() && text[0] != decimal_mark) return {};
  return parse_number(digits += text, decimal_mark);
}

bool is_unit(std::string_view text) {
  constexpr std::size_t longest_unit = 8;
  return text.size() <= longest_unit && std::ranges::all_of(text, [](char c) {
           return is_letter(c) || c == '%' || c == '$' || c == '/' || (c & 0x80) != 0;
         });
}

// A year becomes 'Y', a day or month number 'n', a month's name 'm', and other words '?'.
std::string date_shape(std::string_view text) {
  static constexpr auto months = std::to_array<std::string_view>(
      {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"});
  std::string shape;
  while (!text.empty()) {
    const auto run = [&](auto test) { return std::ranges::find_if_not(text, test) - text.begin(); };
    std::size_t length = 1;
    if (is_digit(text[0])) {
      length = run(is_digit);
      shape += length == 4 ? 'Y' : length <= 2 ? 'n' : '?';
    } else if (is_letter(text[0])) {
      length = run(is_letter);
      const bool month = std::ranges::count(months, lower_case(text.substr(0, 3))) > 0;
      shape += month ? 'm' : text.substr(0, length) == "T" ? ' ' : '?';
    } else {
      shape += text[0];
    }
    text.remove_prefix(length);
  }
  return shape;
}

}  // namespace

std::optional<WrittenNumber> parse_written_number(std::string_view text, char decimal_mark) {
  if (const auto plain = parse_number(text, decimal_mark)) return WrittenNumber{*plain};
  if (text.empty() || text.size() > longest_written || is_letter(text[0])) return {};
  const std::string plain = with_plain_digits(text);
  text = plain;
  bool negative = take_minus(text);
  WrittenNumber number{.unit = std::string(take_currency(text))};
  if (!number.unit.empty() && !negative) negative = take_minus(text);

  const std::size_t digits_end = text.find_last_of("0123456789") + 1;
  if (const std::string_view unit = text.substr(digits_end); !unit.empty()) {
    if (!number.unit.empty() || !is_unit(trimmed(unit))) return {};
    number.unit = trimmed(unit);
    number.unit_attached = is_letter(unit[0]);
  }
  text = text.substr(0, digits_end);
  auto value = parse_number(text, decimal_mark);
  if (!value) value = parse_grouped(text, decimal_mark);
  if (!value || text.starts_with('-')) return {};
  number.value = negative ? -*value : *value;
  return number;
}

bool looks_like_number(std::string_view text) {
  const auto reads_with = [&](char mark) {
    const auto number = parse_written_number(text, mark);
    return number && std::ranges::none_of(number->unit, is_letter);
  };
  return reads_with('.') || reads_with(',');
}

bool looks_like_date(std::string_view text) {
  static constexpr auto shapes = std::to_array<std::string_view>(
      {"Y-n-n", "Y/n/n", "Y.n.n", "n-n-Y", "n/n/Y", "n.n.Y", "n/n/n", "n m Y", "n-m-Y", "n-m-n",
       "nmY", "m n, Y", "m n Y", "n. m Y", "n:n:n"});
  if (text.size() < 6 || text.size() > longest_written) return false;
  const std::string shape = date_shape(text) + ' ';
  return std::ranges::any_of(shapes, [&](std::string_view start) {
    return shape.starts_with(start) && shape[start.size()] == ' ';
  });
}

}  // namespace swarmsift::reading
