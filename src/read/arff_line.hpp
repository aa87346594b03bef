#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "read/text.hpp"

namespace swarmsift::reading {

/// Takes the parts of one ARFF line off its front. A `%` outside quotes ends the line.
class ArffLine {
 public:
  struct Value {
    /// Valid until the next value is taken.
    std::string_view text;
    bool quoted = false;
  };

  /// Moves `place` to the next line.
  ArffLine(const Text& text, Place& place);

  std::size_t number() const { return number_; }
  bool at_end();
  bool next_is(char c);
  /// Takes `c` if it comes next.
  bool take(char c);
  /// A quoted value, or the text up to one of `stops`.
  Value take_value(std::string_view stops);
  /// Whether the rest of the line has a comma outside quotes.
  bool has_comma() const;
  [[noreturn]] void refuse(std::string_view problem) const;

 private:
  std::string_view take_quoted();

  const Text& text_;
  std::size_t number_;
  std::string_view rest_;
  std::string unescaped_;
};

}  // namespace swarmsift::reading
