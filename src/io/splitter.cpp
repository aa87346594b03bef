#include "io/splitter.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "io/cell.hpp"

namespace swarmsift::reading {
namespace {

std::size_t line_ends_in(std::string_view text) {
  return std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
}

// Skips, eight bytes at a time, what is neither the separator nor a tab, a line end or lower.
// In (x - n) & ~x, the first byte of x that is below n is the first to have its top bit set.
const char* skip_ordinary(const char* at, const char* end, char separator) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  for (; std::endian::native == std::endian::little && end - at >= 8; at += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, at, 8);
    const std::uint64_t differences = bytes ^ (ones * static_cast<unsigned char>(separator));
    const std::uint64_t separators = (differences - ones) & ~differences;
    const std::uint64_t controls = (bytes - ones * ('\r' + 1)) & ~bytes;
    if (const std::uint64_t found = (separators | controls) & (ones << 7)) {
      return at + std::countr_zero(found) / 8;
    }
  }
  return at;
}

}  // namespace

std::size_t filled_cells(const Record& record) {
  return record.size() - std::ranges::count(record, std::string_view());
}

Splitter::Splitter(const Text& text, Place start, char separator)
    : text_(text),
      at_(text.view().data() + start.offset),
      end_(text.view().data() + text.view().size()),
      line_(start.line),
      separator_(separator),
      also_separator_(separator == ' ' ? '\t' : separator) {}

inline bool Splitter::is_padding(char c) const {
  return is_blank(c) && (c != separator_ || c == ' ');
}

inline bool Splitter::ends_cell(char c) const {
  return c == separator_ || c == also_separator_ || is_line_end(c);
}

inline const char* Splitter::after_padding(const char* from) const {
  while (from != end_ && is_padding(*from)) ++from;
  return from;
}

inline std::string_view Splitter::plain_cell() {
  const char* first = at_;
  const char* last = skip_ordinary(first, end_, separator_);
  while (last != end_ && !ends_cell(*last)) ++last;
  at_ = last;
  while (last != first && is_blank(last[-1])) --last;
  return {first, last};
}

bool Splitter::next(Record& record) {
  record.clear();
  quoted_.clear();
  for (;;) {
    record_place_ = place();
    at_ = after_padding(at_);
    if (at_ == end_) return false;
    if (!is_line_end(*at_)) break;
    pass_line_end();
  }
  for (;;) {
    const bool quote = at_ != end_ && (*at_ == '"' || *at_ == '\'');
    const auto quoted = quote ? quoted_cell() : std::nullopt;
    const std::string_view cell = quoted ? *quoted : plain_cell();
    if (cell.size() > max_cell_bytes || record.size() == max_columns) {
      refuse_input("{}, line {}: past the limit of {} columns and {} in a cell. Is this a table?",
                   text_.name(), record_place_.line, max_columns, size_text(max_cell_bytes));
    }
    if (quoted) quoted_.push_back(record.size());
    record.emplace_back(cell.data(), cell.size());
    if (separator_ == ' ') at_ = after_padding(at_);
    if (at_ == end_) return true;
    if (is_line_end(*at_)) break;
    if (separator_ != ' ') at_ = after_padding(at_ + 1);
  }
  pass_line_end();
  return true;
}

void Splitter::forget() {
  rewritten_.clear();
  text_.passed(place().offset);
}

void Splitter::pass_line_end() {
  if (*at_++ == '\r' && at_ != end_ && *at_ == '\n') ++at_;
  ++line_;
}

// Nothing if the quote turns out to be part of the text, as in: "Best" of all, or '90s.
std::optional<std::string_view> Splitter::quoted_cell() {
  const char quote = *at_;
  const char* first = at_ + 1;
  const char* close = first;
  bool doubled = false;
  bool many_lines = false;
  for (; close != end_; ++close) {
    if (*close == quote) {
      if (close + 1 == end_ || close[1] != quote) break;
      doubled = true;
      ++close;
    } else if (is_line_end(*close)) {
      if (quote == '\'') return {};
      many_lines = true;
    }
  }
  const char* after = close == end_ ? end_ : after_padding(close + 1);
  const bool closed = close != end_ && (after == end_ || ends_cell(*after) ||
                                        (separator_ == ' ' && after != close + 1));
  if (!closed) {
    if (quote == '\'' || (close != end_ && !many_lines)) return {};
    refuse_input("{}, line {}: a quote is left open. Close it, or write it twice inside quotes.",
                 text_.name(), line_);
  }
  const std::string_view cell(first, close);
  if (many_lines) line_ += line_ends_in(cell);
  at_ = after;
  return trimmed(doubled ? without_doubled(cell, quote) : cell);
}

std::string_view Splitter::without_doubled(std::string_view cell, char quote) {
  std::string& text = rewritten_.emplace_back();
  for (std::size_t i = 0; i < cell.size(); i += cell[i] == quote ? 2 : 1) text += cell[i];
  return text;
}

}  // namespace swarmsift::reading
