#pragma once

#include <chrono>
#include <limits>

namespace swarmsift {

using Seconds = std::chrono::duration<double>;

inline constexpr double never = std::numeric_limits<double>::infinity();

/// Seconds since some fixed moment.
inline double now() { return Seconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

}  // namespace swarmsift
