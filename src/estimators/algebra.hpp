#pragma once

#include "estimators/svm/vector_loops.hpp"

// Dense algebra on the solver's loops, so that it gives the same bits on every processor.

namespace swarmsift {

template <class T>
Points<T> zero_points(std::size_t count, std::size_t columns) {
  Points<T> matrix;
  matrix.reshape(count, columns);
  for (std::size_t c = 0; c < columns; ++c) std::fill_n(matrix.column(c), count, T{0});
  return matrix;
}

template <class T>
Points<T> multiply(const Points<T>& left, const Points<T>& right) {
  Points<T> product;
  product.reshape(left.count(), right.columns());
  std::vector<const T*> factors;
  std::vector<T*> sums;
  for (std::size_t column = 0; column < right.columns(); ++column) {
    factors.push_back(right.column(column));
    sums.push_back(product.column(column));
  }
  kernel_rows(left, Kernel::linear, factors, 1, sums.data());
  return product;
}

Points<double> transposed(const Points<double>& matrix);

/// The factor L of a positive definite matrix LLᵀ. A pivot that rounding has spoilt is raised.
class Cholesky {
 public:
  explicit Cholesky(Points<double> matrix);

  const Points<double>& factor() const { return factor_; }
  /// Replaces each column b by (LLᵀ)⁻¹ b, or by L⁻ᵀ b.
  void solve(Points<double>& columns) const;
  void solve_transposed(Points<double>& columns) const;

 private:
  Points<double> factor_;
};

}  // namespace swarmsift
