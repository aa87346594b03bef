#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/text.hpp"

namespace swarmsift::reading {

/// The cells of one row, without their quotes and the spaces around them.
using Record = std::vector<std::string_view>;

std::size_t filled_cells(const Record& record);

/// Cuts delimited text into records, as RFC 4180 has it, but with any line ends and also single
/// quotes. A space as the separator stands for any run of spaces and tabs.
class Splitter {
 public:
  Splitter(const Text& text, Place start, char separator);

  /// Passes over blank lines. False at the end of the text.
  bool next(Record& record);
  /// The positions of the last record's cells that stood in quotes, ascending.
  const std::vector<std::size_t>& quoted() const { return quoted_; }
  /// Where the last record began.
  Place record_place() const { return record_place_; }
  /// Where the next one will be looked for.
  Place place() const { return {static_cast<std::size_t>(at_ - text_.view().data()), line_}; }
  /// Ends the life of the records given so far.
  void forget();

 private:
  bool is_padding(char c) const;
  bool ends_cell(char c) const;
  const char* after_padding(const char* from) const;
  void pass_line_end();
  std::string_view plain_cell();
  std::optional<std::string_view> quoted_cell();
  std::string_view without_doubled(std::string_view cell, char quote);

  const Text& text_;
  const char* at_;
  const char* end_;
  std::size_t line_;
  char separator_;
  /// The separator again, or a tab if that is a space.
  char also_separator_;
  Place record_place_;
  std::vector<std::size_t> quoted_;
  std::deque<std::string> rewritten_;
};

}  // namespace swarmsift::reading
