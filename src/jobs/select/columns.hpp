#pragma once

#include <span>
#include <vector>

#include "data/target.hpp"
#include "estimators/svm/lanes.hpp"
#include "swarms/subset_search.hpp"
#include "swarmsift/svm.hpp"

namespace swarmsift {

/// Encoded features of some rows, centred and in single precision, which is enough to order them.
struct Columns {
  Points<float> cells;
  /// The position in the list of features that each column encodes. A categorical one has several.
  std::vector<std::uint32_t> owners;
  /// The first so many columns are in every subset, so every order begins with them.
  std::size_t pinned = 0;
  Target target;
  /// Its classes, or its quartiles.
  Target strata;
  /// Empty, or for each column what its owner costs.
  std::vector<double> costs;

  Columns() = default;
  Columns(const View& view, const Subset& features, Scaling scaling);

  std::size_t rows() const { return cells.count(); }
  std::size_t count() const { return cells.columns(); }
  std::span<const float> operator[](std::size_t column) const {
    return {cells.column(column), rows()};
  }

  /// What a column is worth for its cost.
  double per_cost(double worth, std::size_t column) const {
    return costs.empty() || worth <= 0 ? worth : worth / (costs[column] + 1e-3);
  }
  /// The pinned columns, then the others by these values, highest first.
  Order order_by(std::vector<double> values) const;

  /// Some of the rows, centred again, in some of the columns. Those must begin with the pinned
  /// ones.
  Columns at(const Rows& positions, std::span<const std::uint32_t> chosen) const;
};

/// A numeric target, with the mean 0 and the variance 1.
std::vector<float> standardised(const Target& target);

/// Σ a·b, in an order that does not depend on the processor.
float dot(std::span<const float> a, std::span<const float> b);

}  // namespace swarmsift
