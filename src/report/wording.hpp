#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/printable.hpp"
#include "core/wording.hpp"

namespace swarmsift {

/// The code points of UTF-8 text.
std::vector<std::string_view> characters_of(std::string_view text);

/// "-" for NaN.
std::string percent(double share);
std::string duration_text(double seconds);
/// Joined by commas, with those after the first `most` only counted.
std::string listed(const std::vector<std::string>& names, std::size_t most = SIZE_MAX);

}  // namespace swarmsift
