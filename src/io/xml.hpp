#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "io/packing.hpp"

namespace swarmsift::reading {

/// An element's start tag. Names come without their prefixes.
struct Tag {
  std::string_view name;
  const char** attributes = nullptr;

  /// Empty if the tag lacks it.
  std::string_view operator[](std::string_view attribute) const;
};

struct XmlHandlers {
  std::function<void(const Tag&)> on_start;
  /// `text` is what stood in the element after its last child.
  std::function<void(std::string_view name, std::string_view text)> on_end;
  /// Asked between blocks: whether the rest is of no interest.
  std::function<bool()> is_done;
};

/// Throws InputError if the part is not well-formed, and passes on what a handler throws.
void read_xml(ZipArchive& archive, const std::string& part, const XmlHandlers& handlers);

}  // namespace swarmsift::reading
