#include "estimators/algebra.hpp"

#include <utility>

namespace swarmsift {
namespace {

// The loops need aligned vectors, and the factor is zero above its diagonal.
std::size_t aligned_below(std::size_t row) { return row / lane_count<double> * lane_count<double>; }

}  // namespace

Points<double> transposed(const Points<double>& matrix) {
  Points<double> turned;
  turned.reshape(matrix.columns(), matrix.count());
  for (std::size_t row = 0; row < matrix.count(); ++row) {
    for (std::size_t c = 0; c < matrix.columns(); ++c)
      turned.column(row)[c] = matrix.column(c)[row];
  }
  return turned;
}

// Each column first loses its share of the columns before it.
Cholesky::Cholesky(Points<double> matrix) : factor_(std::move(matrix)) {
  const std::size_t size = factor_.count();
  std::vector<const double*> earlier(size);
  std::vector<double> shares(size);
  for (std::size_t j = 0; j < size; ++j) {
    const std::size_t start = aligned_below(j);
    double* column = factor_.column(j);
    const double least = 1e-13 * std::abs(column[j]) + 1e-100;
    for (std::size_t k = 0; k < j; ++k) {
      earlier[k] = factor_.column(k) + start;
      shares[k] = -factor_.column(k)[j];
    }
    add_rows({earlier.data(), j}, shares.data(), size - start, column + start);
    column[j] = std::max(column[j], least);
    const double inverse_root = 1 / std::sqrt(column[j]);
    std::fill_n(column, j, 0.0);
    for (std::size_t row = j; row < size; ++row) column[row] *= inverse_root;
  }
}

void Cholesky::solve(Points<double>& columns) const {
  const std::size_t size = factor_.count();
  for (std::size_t j = 0; j < size; ++j) {
    const std::size_t start = aligned_below(j);
    for (std::size_t c = 0; c < columns.columns(); ++c) {
      double* values = columns.column(c);
      const double solved = values[j] / factor_.column(j)[j];
      add_scaled(factor_.column(j) + start, -solved, size - start, values + start);
      values[j] = solved;
    }
  }
  solve_transposed(columns);
}

void Cholesky::solve_transposed(Points<double>& columns) const {
  const std::size_t size = factor_.count();
  for (std::size_t j = size; j-- > 0;) {
    const std::size_t start = aligned_below(j);
    for (std::size_t c = 0; c < columns.columns(); ++c) {
      double* values = columns.column(c);
      const double own = std::exchange(values[j], 0.0);
      values[j] = (own - dot(factor_.column(j) + start, values + start, size - start)) /
                  factor_.column(j)[j];
    }
  }
}

}  // namespace swarmsift
