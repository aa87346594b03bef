#include "jobs/select/sizing.hpp"

#include <algorithm>
#include <cmath>

namespace swarmsift {
namespace {

constexpr std::size_t size_resamples = 100;
constexpr std::size_t largest_unbroken_size = 10;
// Too few features cost accuracy, while too many cost only size. So each doubling of the size is
// credited with part of one row, which counts only where rows are too few to tell sizes apart.
constexpr double rows_per_doubling = 0.8;

}  // namespace

std::vector<std::size_t> size_ladder(std::size_t fewest, std::size_t most, std::size_t rungs) {
  std::vector<std::size_t> sizes;
  for (std::size_t size = fewest; size < most;
       size += size < largest_unbroken_size ? 1 : size / 4) {
    sizes.push_back(size);
  }
  sizes.push_back(most);
  std::vector<std::size_t> kept(std::min(sizes.size(), std::max<std::size_t>(rungs, 3)));
  const std::size_t steps = std::max<std::size_t>(kept.size() - 1, 1);
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = sizes[i * (sizes.size() - 1) / steps];
  return kept;
}

std::size_t best_size(const SizeCurve& curve, double price, Random& random) {
  std::vector<std::size_t> drawn(curve.row_scores.front().size());
  std::vector<double> worth(curve.sizes.size());
  double sum = 0;
  for (std::size_t resample = 0; resample < size_resamples; ++resample) {
    for (std::size_t& row : drawn) row = random.below(drawn.size());
    for (std::size_t i = 0; i < worth.size(); ++i) {
      const auto size = static_cast<double>(curve.sizes[i]);
      double credit = rows_per_doubling * std::log2(std::max(size, 1.0));
      for (const std::size_t row : drawn) credit += curve.row_scores[i][row];
      worth[i] = credit / static_cast<double>(drawn.size()) - price * size;
    }
    sum += static_cast<double>(
        curve.sizes[std::max_element(worth.begin(), worth.end()) - worth.begin()]);
  }
  return static_cast<std::size_t>(std::lround(sum / size_resamples));
}

}  // namespace swarmsift
