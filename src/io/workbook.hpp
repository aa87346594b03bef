#pragma once

#include <string>
#include <string_view>

#include "io/limits.hpp"

namespace swarmsift::reading {

struct SheetText {
  std::string name;
  std::string csv;
};

/// One sheet of an Office Open XML workbook: the one that `sheet` names by name or position, else
/// the only visible one that holds a table. Throws InputError for any other zip archive.
SheetText read_workbook(std::string_view bytes, const std::string& sheet,
                        const MemoryBudget& budget);

}  // namespace swarmsift::reading
