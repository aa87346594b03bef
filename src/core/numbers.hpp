#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace swarmsift {

// Each gives 0 for too few values.

double mean_of(const std::vector<double>& values);
double median_of(std::vector<double> values);
/// The sample standard deviation.
double deviation_of(const std::vector<double>& values);

/// Rounds to so many significant digits. The result is exactly the number that they read back as.
double with_digits(double number, int digits);

/// The items at these positions. An empty list, which stands for none at all, stays empty.
template <class Item>
std::vector<Item> items_at(const std::vector<Item>& items,
                           const std::vector<std::uint32_t>& positions) {
  std::vector<Item> taken;
  if (items.empty()) return taken;
  taken.reserve(positions.size());
  for (const std::uint32_t position : positions) taken.push_back(items[position]);
  return taken;
}

/// 0, 1, ..., count − 1.
inline std::vector<std::uint32_t> positions_below(std::size_t count) {
  std::vector<std::uint32_t> positions(count);
  std::iota(positions.begin(), positions.end(), 0U);
  return positions;
}

/// At most `most` evenly spaced positions below `count`, the last one among them.
inline std::vector<std::size_t> spaced(std::size_t count, std::size_t most) {
  std::vector<std::size_t> positions(std::min(count, most));
  for (std::size_t i = 0; i < positions.size(); ++i) {
    positions[i] = (i + 1) * count / positions.size() - 1;
  }
  return positions;
}

}  // namespace swarmsift
