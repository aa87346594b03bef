#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/splitter.hpp"

namespace swarmsift::reading {

/// The first records of delimited text that are not blank: the evidence for how it is written.
class Head {
 public:
  Head(const Text& text, Place start, char separator);
  Head(const Head&) = delete;
  Head& operator=(const Head&) = delete;

  const std::vector<Record>& records() const { return records_; }
  /// Where a record begins. The one after the last is where the head ends.
  Place place(std::size_t record) const { return places_[record]; }
  /// The later half of the records, which titles and headers do not reach.
  std::span<const Record> body() const { return std::span(records_).subspan(records_.size() / 2); }
  /// The most common number of cells in the body.
  std::size_t width() const { return width_; }

 private:
  Splitter splitter_;
  std::vector<Record> records_;
  std::vector<Place> places_;
  std::size_t width_ = 0;
};

/// Lines of their own kind above a table: comments, GEO's `!` lines, and Excel's `sep=`.
struct Preamble {
  Place end;
  std::optional<char> separator;
  /// The comments right above the end. The last may be a header, or rows such as #ff0000,3.
  std::vector<Place> comments;
};

bool is_comment(std::string_view line);
Preamble read_preamble(const Text& text, Place start);

/// The separator that gives the most regular records and the most numbers.
char find_separator(const Text& text, Place start);
std::string separator_name(char separator);

/// Nothing if the numbers show neither mark, or both.
std::optional<char> find_decimal_mark(const Head& head);

}  // namespace swarmsift::reading
