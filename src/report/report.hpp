#pragma once

#include "json/json.hpp"
#include "report/document.hpp"

namespace swarmsift {

inline constexpr int result_format = 1;

/// Puts a result into words. It reads the JSON alone, so a saved result reads like a fresh one.
using Describer = Document (*)(const Json& result);

}  // namespace swarmsift
