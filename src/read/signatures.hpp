#pragma once

#include <string>
#include <string_view>

namespace swarmsift::reading {

/// Throws InputError, saying what the file is and what to do, unless it could be a table in text.
void refuse_other_kinds(std::string_view bytes, const std::string& name);

}  // namespace swarmsift::reading
