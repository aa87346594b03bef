#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "core/wording.hpp"

namespace swarmsift::reading {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
/// Fixed-width exports pad with NUL.
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\0'; }

constexpr bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

constexpr bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Takes the first run of characters that are not blank off the front of `text`.
std::string_view take_token(std::string_view& text);

/// One spelling for texts that look the same: composed accents, plain spaces, and none around it.
std::string tidy(std::string_view text);

/// A double holds any whole number of so many digits.
inline constexpr std::size_t exact_digits = 15;

/// A finite number that fills the whole text.
std::optional<double> parse_number(std::string_view text, char decimal_mark = '.');
std::optional<std::size_t> parse_index(std::string_view text);
/// The shortest text that reads back as the same number.
std::string number_text(double number);
/// Whether the text of a number says more than its value: 007, or more digits than a double holds.
bool is_code(std::string_view number);

bool means_missing(std::string_view text);
/// Such as #DIV/0!.
bool is_spreadsheet_error(std::string_view text);
/// Also takes in words such as "None", "-" and "Inf", which among other words are categories.
bool means_missing_number(std::string_view text);

/// Whether CSV needs an apostrophe before this text, as in a spreadsheet, so that it is taken
/// neither for a formula nor for a missing cell.
bool needs_text_mark(std::string_view text);
std::string_view without_text_mark(std::string_view text);

}  // namespace swarmsift::reading
