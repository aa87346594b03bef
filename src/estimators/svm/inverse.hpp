#pragma once

#include <array>
#include <cstddef>

#include "estimators/svm/lanes.hpp"

namespace swarmsift {

/// The inverse of a positive definite matrix that gains and loses one row and column at a time,
/// each in O(size²). Vectors passed in and out are padded, with zeros beyond `size()`.
///
/// Each change adds a term ±wwᵀ. Several terms wait and are then added in one pass over the cells,
/// because memory, not arithmetic, limits that pass.
class Inverse {
 public:
  std::size_t size() const { return size_; }

  void clear();
  void multiply(const double* vector, double* product) const;
  /// `column` has the new row's entries for the old rows. A pivot below `least_pivot`, which only
  /// rounding can cause, is raised to it.
  void append(const double* column, double diagonal, double least_pivot);
  /// The last row takes the place of the one removed. Gives the removed row of the inverse as it
  /// was, in the old order.
  void remove(std::size_t index, double* removed);

 private:
  static constexpr std::size_t most_terms = 8;
  /// Up to this size a pass is cheap, and no term waits.
  static constexpr std::size_t rows_in_first_cache = 56;
  using Factors = std::array<double, most_terms>;

  double* term(std::size_t index) { return &terms_[index * stride_]; }
  const double* term(std::size_t index) const { return &terms_[index * stride_]; }
  void add_terms(const Factors& factors, double* sums) const;
  void add_terms_of_row(std::size_t row, double* sums) const;
  void push_term(const double* vector, double factor);
  void flush();
  void widen();

  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  /// Zero outside the leading size × size block.
  LaneVector<double> cells_;
  LaneVector<double> terms_;
  Factors signs_{};
  std::size_t term_count_ = 0;
  LaneVector<double> product_;
};

}  // namespace swarmsift
