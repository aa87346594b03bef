#pragma once

#include <algorithm>
#include <vector>

namespace swarmsift {

// Each gives 0 for too few values.

double mean_of(const std::vector<double>& values);
double median_of(std::vector<double> values);
/// The sample standard deviation.
double deviation_of(const std::vector<double>& values);

/// Rounds to so many significant digits. The result is exactly the number that they read back as.
double with_digits(double number, int digits);

/// At most `most` evenly spaced positions below `count`, the last one among them.
inline std::vector<std::size_t> spaced(std::size_t count, std::size_t most) {
  std::vector<std::size_t> positions(std::min(count, most));
  for (std::size_t i = 0; i < positions.size(); ++i) {
    positions[i] = (i + 1) * count / positions.size() - 1;
  }
  return positions;
}

}  // namespace swarmsift
