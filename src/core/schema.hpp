#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace swarmsift {

/// The position of each text among the `known` categories or classes. Those that it lacks are
/// appended, so what training knew keeps its place.
std::vector<std::uint32_t> merge_into(std::vector<std::string>& known,
                                      const std::vector<std::string>& texts);

}  // namespace swarmsift
