#pragma once

#include <string_view>

namespace swarmsift {

std::string_view version();

}  // namespace swarmsift
