#include "io/cell.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace swarmsift::reading {

std::string_view take_token(std::string_view& text) {
  const auto* first = std::ranges::find_if_not(text, is_blank);
  const auto* last = std::find_if(first, text.end(), is_blank);
  text = {last, text.end()};
  return {first, last};
}

std::string tidy(std::string_view text) {
  if (is_ascii(text)) return std::string(trimmed(text));
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeString composed = icu::Normalizer2::getNFCInstance(status)->normalize(
      icu::UnicodeString::fromUTF8(text), status);
  for (const char16_t space : {u'\u00a0', u'\u2009', u'\u202f'})
    composed.findAndReplace(space, u' ');
  for (const char16_t unseen : {u'\u200b', u'\ufeff'}) composed.findAndReplace(unseen, u"");
  std::string utf8;
  return std::string(trimmed(composed.trim().toUTF8String(utf8)));
}

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const fast_float::parse_options form(fast_float::chars_format::general, decimal_mark);
  const auto [end, error] = fast_float::from_chars_advanced(text.begin(), text.end(), value, form);
  // A number too small for a double is "out of range" too, and comes back as zero.
  if (error == std::errc::invalid_argument || end != text.end() || !std::isfinite(value)) return {};
  return value;
}

std::optional<std::size_t> parse_index(std::string_view text) {
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end()) return {};
  return value;
}

std::string number_text(double number) { return fmt::format("{}", number + 0.0); }

bool is_code(std::string_view number) {
  return (number.size() > exact_digits || (number.size() > 1 && number[0] == '0')) &&
         std::ranges::all_of(number, is_digit);
}

bool means_missing(std::string_view text) {
  return is_one_of(text, {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A", "<NA>",
                          "<null>", "\\N"});
}

bool is_spreadsheet_error(std::string_view text) {
  return text.starts_with('#') && is_one_of(text, {"#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?",
                                                   "#NULL!", "#SPILL!", "#CALC!"});
}

bool means_missing_number(std::string_view text) {
  static constexpr auto words = std::to_array<std::string_view>(
      {"na", "n/a", "n.a.", "nan", "-nan", "null", "-", "--", ".", "inf", "-inf", "+inf",
       "infinity", "-infinity", "+infinity", "∞", "-∞"});
  constexpr std::size_t longest = 9;
  return means_missing(text) || text == "None" || is_spreadsheet_error(text) ||
         (text.size() <= longest && std::ranges::find(words, lower_case(text)) != words.end());
}

bool needs_text_mark(std::string_view text) {
  // Text that merely looks marked is marked again, so that taking one mark off restores it.
  const std::size_t first = text.find_first_not_of('\'');
  if (first == std::string_view::npos) return false;
  text.remove_prefix(first);
  if (means_missing(text) || is_spreadsheet_error(text) || is_blank(text[0])) return true;
  return text.find_first_of("=+-@\r\n") == 0 && text.size() > 1 && !parse_number(text);
}

std::string_view without_text_mark(std::string_view text) {
  return text.starts_with('\'') && needs_text_mark(text.substr(1)) ? text.substr(1) : text;
}

}  // namespace swarmsift::reading
