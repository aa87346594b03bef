#pragma once

#include <string>
#include <variant>
#include <vector>

#include "render/plot.hpp"

namespace swarmsift {

struct Paragraph {
  /// Lines that belong together. Each is plain text, whatever characters it holds.
  std::vector<std::string> lines;
};

struct Grid {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
};

/// Only a page shows it, and only if its plot has data.
struct Figure {
  std::string title;
  std::string caption;
  plot::Plot plot;
};

using Block = std::variant<Paragraph, Grid, Figure>;

/// A result as people read it, before it takes the form of any medium.
using Document = std::vector<Block>;

/// The columns that hold only numbers, and so are aligned to the right.
std::vector<bool> numeric_columns(const Grid& grid);

std::string render_text(const Document& document);

}  // namespace swarmsift
