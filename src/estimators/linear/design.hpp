#pragma once

#include <optional>

#include "core/matrix.hpp"
#include "estimators/algebra.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

/// The rows of a linear model: centred, and with a last column of ones for the intercept.
///
/// A penalty on |w|² sees the rows only through their products with each other. So more columns
/// than rows are replaced by the Cholesky factor of those products, which has a column for each
/// row.
class Design {
 public:
  explicit Design(const Matrix& rows);

  std::size_t rows() const { return cells_.count(); }
  std::size_t width() const { return cells_.columns(); }

  /// XW and XᵀR.
  Points<double> times(const Points<double>& coefficients) const {
    return multiply(cells_, coefficients);
  }
  Points<double> transposed_times(const Points<double>& residuals) const {
    return multiply(by_row_, residuals);
  }
  /// Σ weight · xxᵀ over these rows.
  Points<double> gram(const Rows& positions, std::span<const double> weights) const;

  /// Each column of coefficients, for the rows as they were given, with the intercept last.
  std::vector<std::vector<double>> for_given_rows(const Points<double>& coefficients) const;

 private:
  std::vector<double> means_;
  Points<double> cells_;
  Points<double> by_row_;
  /// Only if the columns were replaced.
  Points<double> given_by_row_;
  std::optional<Cholesky> products_;
};

}  // namespace swarmsift
