#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift::fuzzy {

/// No input has more bins.
inline constexpr std::size_t most_bins = 32;
/// The bin of the categories that no rule may name.
inline constexpr std::uint8_t no_level = most_bins - 1;
/// The places where a grid may put the peak of a term, one for each of a feature's partition bits.
inline constexpr std::size_t peak_places = 7;

/// A feature as the learner sees it: a ladder of round values at which ramps may start and end, or
/// a few levels into which its categories fall.
struct Discretisation {
  std::uint32_t feature = 0;
  /// Ascending. Empty for a categorical feature.
  std::vector<double> cut_points;
  /// The median, which stands in for a missing number.
  double fill = 0.0;
  /// The level of each category, and last that of a missing cell.
  std::vector<std::uint8_t> levels;
  /// The number of cut points or levels. With fewer than two, the feature tells nothing.
  std::uint32_t bins = 0;
  /// The gain in Gini purity of the best split in two.
  double relevance = 0.0;

  bool is_numeric() const { return !cut_points.empty(); }
  /// The nearest cut point, or the level.
  std::uint8_t bin(double cell) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, feature, cut_points, fill, levels, bins, relevance);
  }
};

/// What a row counts for if its class's total weight is cut to the square root. That lets a rare
/// class be heard without drowning the others.
inline double tempered(double weight, std::size_t rows_in_class) {
  return rows_in_class > 0 ? std::sqrt(weight / static_cast<double>(rows_in_class)) : 0.0;
}

enum class Spacing : std::uint8_t {
  /// `peak_places` cut points, from the least value to the greatest.
  even,
  /// Quantiles of the tempered rows.
  quantiles,
};

Discretisation discretise(const View& sample, std::uint32_t feature, Spacing spacing);

/// The number of fewest significant digits within `tolerance` of the value.
double round_within(double value, double tolerance);

}  // namespace swarmsift::fuzzy
