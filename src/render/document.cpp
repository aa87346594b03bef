#include "render/document.hpp"

#include <algorithm>

#include "core/wording.hpp"

namespace swarmsift {
namespace {

// A longer cell pushes the rest of its own row aside, rather than widening every row.
constexpr std::size_t widest_text_column = 200;

bool looks_numeric(const std::string& cell) {
  return cell.find_first_not_of("0123456789.,%+-e() ") == std::string::npos ||
         cell.find(" ± ") != std::string::npos;
}

std::string text_of(const Paragraph& paragraph) {
  std::string text;
  for (const std::string& line : paragraph.lines) text += printable(line) + "\n";
  return text;
}

std::string text_of(const Grid& grid) {
  std::vector<std::vector<std::string>> rows{grid.header};
  rows.insert(rows.end(), grid.rows.begin(), grid.rows.end());
  std::vector<std::size_t> widths(grid.header.size());
  const auto width_of = [](const std::string& cell) {
    return std::min(characters_of(cell).size(), widest_text_column);
  };
  for (auto& row : rows) {
    row.resize(widths.size());
    for (std::size_t column = 0; column < widths.size(); ++column) {
      row[column] = printable(row[column]);
      widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }

  const std::vector<bool> numeric = numeric_columns(grid);
  std::string text = grid.title.empty() ? "" : printable(grid.title) + "\n";
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      const std::string padding(widths[column] - width_of(row[column]), ' ');
      line += "  " + (numeric[column] ? padding + row[column] : row[column] + padding);
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string text_of(const Figure& /*figure*/) { return ""; }

}  // namespace

std::vector<bool> numeric_columns(const Grid& grid) {
  std::vector<bool> numeric(grid.header.size(), true);
  for (const auto& row : grid.rows) {
    for (std::size_t column = 0; column < std::min(row.size(), numeric.size()); ++column) {
      if (!looks_numeric(row[column])) numeric[column] = false;
    }
  }
  return numeric;
}

std::string render_text(const Document& document) {
  std::string text;
  for (const Block& block : document) {
    const std::string part = std::visit([](const auto& kind) { return text_of(kind); }, block);
    text += text.empty() || part.empty() ? part : "\n" + part;
  }
  return text;
}

}  // namespace swarmsift
