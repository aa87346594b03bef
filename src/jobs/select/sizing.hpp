#pragma once

#include <cstddef>
#include <vector>

#include "swarmsift/random.hpp"

namespace swarmsift {

/// Every size from `fewest` up to 10, then steps of a quarter, and `most` itself. If those are
/// more than `rungs`, an even choice of them, though never fewer than three.
std::vector<std::size_t> size_ladder(std::size_t fewest, std::size_t most, std::size_t rungs);

/// How each row fared at each size, under a ranking that was made without that row.
struct SizeCurve {
  std::vector<std::size_t> sizes;
  /// For each size, one weighted credit for each row.
  std::vector<std::vector<float>> row_scores;
};

/// The size with the highest mean credit less `price` for each feature, averaged over bootstrap
/// resamples of the rows. One curve's peak is mostly noise on a small table; the average is not.
std::size_t best_size(const SizeCurve& curve, double price, Random& random);

}  // namespace swarmsift
