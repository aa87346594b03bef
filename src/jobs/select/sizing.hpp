#pragma once

#include <span>
#include <vector>

#include "swarmsift/random.hpp"

namespace swarmsift {

/// From `fewest` to `most`, in steps of the size over `fineness`, but of at least 1.
std::vector<std::size_t> size_ladder(std::size_t fewest, std::size_t most, std::size_t fineness);

/// The mean of the paired differences, less so many of its standard errors.
double lowest_gain(std::span<const float> scores, std::span<const float> others, double errors);

/// How each row fared at each size of an order.
struct SizeCurve {
  std::vector<std::size_t> sizes;
  std::vector<std::vector<float>> row_scores;
  /// The metric at each size, with the sign that makes higher better.
  std::vector<double> values;
  /// Empty if each is the size.
  std::vector<double> costs;

  /// Takes in the other sizes of the same order.
  void merge(const SizeCurve& other);
};

/// The position of the best curve, each taken around its best size, where a unit of cost has the
/// `price`. The first gives way only to one that is clearly better. All must have the same sizes.
std::size_t best_curve(const std::vector<SizeCurve>& curves, double price);

/// Of the curve's sizes, the one nearest to the mean best size over bootstrap resamples of the
/// rows. One curve's peak is mostly noise on a small table; that mean is not.
std::size_t best_size(const SizeCurve& curve, double price, Random& random);

}  // namespace swarmsift
