#pragma once

#include <string>

#include "render/document.hpp"

namespace swarmsift {

struct Page {
  std::string title;
  Document document;
  /// How the result was made. It is folded away at the foot of the page.
  Grid colophon;
};

/// One page that needs no script and no other file. Very long tables and lines are cut short.
std::string render_html(const Page& page);

}  // namespace swarmsift
