#include "read/arff_line.hpp"

#include <algorithm>

#include "read/cell.hpp"

namespace swarmsift::reading {

ArffLine::ArffLine(const Text& text, Place& place)
    : text_(text), number_(place.line), rest_(trimmed(take_line(text.view(), place))) {}

bool ArffLine::at_end() { return next_is('%') || rest_.empty(); }

bool ArffLine::next_is(char c) {
  rest_ = trimmed(rest_);
  return rest_.starts_with(c);
}

bool ArffLine::take(char c) {
  if (!next_is(c)) return false;
  rest_.remove_prefix(1);
  return true;
}

ArffLine::Value ArffLine::take_value(std::string_view stops) {
  Value value{.quoted = next_is('\'') || rest_.starts_with('"')};
  if (value.quoted) {
    value.text = take_quoted();
  } else {
    const auto* end = std::find_if(rest_.begin(), rest_.end(), [&](char c) {
      return c == '%' || std::find(stops.begin(), stops.end(), c) != stops.end();
    });
    value.text = trimmed({rest_.begin(), end});
    rest_ = {end, rest_.end()};
  }
  if (value.text.size() > max_cell_bytes) {
    refuse(fmt::format("a value is longer than the limit of {}.", size_text(max_cell_bytes)));
  }
  return value;
}

std::string_view ArffLine::take_quoted() {
  unescaped_.clear();
  for (std::size_t i = 1; i < rest_.size(); ++i) {
    char c = rest_[i];
    if (c == rest_[0]) {
      rest_.remove_prefix(i + 1);
      return trimmed(unescaped_);
    }
    if (c == '\\' && i + 1 < rest_.size()) {
      c = rest_[++i];
      c = c == 'n' ? '\n' : c == 'r' ? '\r' : c == 't' ? '\t' : c;
    }
    unescaped_ += c;
  }
  refuse("a quote is left open. Close it, or put a backslash before it.");
}

bool ArffLine::has_comma() const {
  for (ArffLine line = *this; !line.at_end() && !line.take('}');) {
    line.take_value(", \t}");
    if (line.next_is(',')) return true;
  }
  return false;
}

void ArffLine::refuse(std::string_view problem) const {
  refuse_input("{}, line {}: {}", text_.name(), number_, problem);
}

}  // namespace swarmsift::reading
