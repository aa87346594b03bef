#pragma once

#include <string>
#include <variant>
#include <vector>

namespace swarmsift {

struct Paragraph {
  /// Lines that belong together. Each is plain text, whatever characters it holds.
  std::vector<std::string> lines;
};

/// Columns of numbers are aligned to the right.
struct Grid {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
};

/// A result as people read it, before it takes the form of any medium.
using Document = std::vector<std::variant<Paragraph, Grid>>;

std::string render_text(const Document& document);

/// Users' text for a terminal: control characters, which could steer it, are spelt out.
std::string printable(const std::string& text);

std::string percent(double share);
/// With thousands separators, and the noun in the plural unless there is one: "1,024 rows".
std::string counted(std::size_t count, const std::string& noun);
std::string duration_text(double seconds);
/// Joined by commas, with those after the first `most` only counted.
std::string listed(const std::vector<std::string>& names, std::size_t most = SIZE_MAX);

}  // namespace swarmsift
