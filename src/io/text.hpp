#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/limits.hpp"
#include "io/messages.hpp"

namespace swarmsift::reading {

/// The contents of a file, unpacked and as UTF-8.
class Text {
 public:
  /// Throws InputError, saying what the file is, if it is not text.
  Text(const std::string& path, const std::string& encoding, const std::string& sheet,
       std::size_t memory, Notes& notes);
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;

  const std::string& name() const { return budget_.file(); }
  const MemoryBudget& budget() const { return budget_; }
  std::string_view view() const { return view_; }
  /// Set if the text is a workbook's sheet, as CSV.
  const std::optional<std::string>& sheet() const { return sheet_; }
  std::size_t line_count() const { return line_count_; }

  /// A hint from a reader that has got as far as `offset`. A large file is mapped, and this keeps
  /// only the part being read in memory. All of the text stays valid.
  void passed(std::size_t offset) const;

 private:
  void load(const std::string& path);
  void hold(std::string bytes);
  void decode(const char* encoding);
  /// Counts the lines, and tells whether the text is UTF-8.
  bool count_lines();

  MemoryBudget budget_;
  std::optional<std::string> sheet_;
  std::string held_;
  std::shared_ptr<const char> mapped_;
  std::string_view view_;
  std::size_t line_count_ = 0;
  mutable std::size_t released_ = 0;
};

/// How messages refer to a path.
std::string file_name(const std::string& path);

/// The start of a line.
struct Place {
  std::size_t offset = 0;
  std::size_t line = 1;
};

/// Gives the line at `place` without its line end, and moves `place` to the next one.
std::string_view take_line(std::string_view text, Place& place);

}  // namespace swarmsift::reading
