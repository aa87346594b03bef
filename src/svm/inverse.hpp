#pragma once

#include <cstddef>

#include "svm/lanes.hpp"

namespace swarmsift {

/// The inverse of a positive definite matrix that gains and loses one row and column at a time,
/// each in O(size²). Vectors passed in and out are padded, with zeros beyond `size()`.
class Inverse {
 public:
  std::size_t size() const { return size_; }
  const double* row(std::size_t index) const { return &cells_[index * stride_]; }

  void clear() {
    size_ = stride_ = 0;
    cells_.clear();
  }
  void multiply(const double* vector, double* product) const;
  /// `column` has the new row's entries for the old rows. A pivot below `least_pivot`, which only
  /// rounding can cause, is raised to it.
  void append(const double* column, double diagonal, double least_pivot);
  /// The last row takes the place of the one removed.
  void remove(std::size_t index);

 private:
  void widen();

  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  /// Zero outside the leading size × size block.
  LaneVector<double> cells_;
  LaneVector<double> update_;
};

}  // namespace swarmsift
