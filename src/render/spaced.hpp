#pragma once

#include <algorithm>
#include <vector>

namespace swarmsift {

/// At most `most` evenly spaced positions below `count`, the last one among them.
inline std::vector<std::size_t> spaced(std::size_t count, std::size_t most) {
  std::vector<std::size_t> positions(std::min(count, most));
  for (std::size_t i = 0; i < positions.size(); ++i) {
    positions[i] = (i + 1) * count / positions.size() - 1;
  }
  return positions;
}

}  // namespace swarmsift
