#include "estimators/linear/design.hpp"

#include <numeric>

namespace swarmsift {

Design::Design(const Matrix& rows) {
  const std::size_t count = rows.rows();
  const bool is_wide = rows.columns() > count;
  cells_.reshape(count, rows.columns() + (is_wide ? 0 : 1));
  for (std::size_t c = 0; c < rows.columns(); ++c) {
    const std::span<const double> cells = rows.column(c);
    const double mean = means_.emplace_back(std::accumulate(cells.begin(), cells.end(), 0.0) /
                                            static_cast<double>(count));
    std::ranges::transform(cells, cells_.column(c), [mean](double cell) { return cell - mean; });
  }
  if (is_wide) {
    given_by_row_ = transposed(cells_);
    Points<double> products = multiply(cells_, given_by_row_);
    // Centred rows depend on each other.
    double trace = 1e-30;
    for (std::size_t row = 0; row < count; ++row) trace += products.column(row)[row];
    for (std::size_t row = 0; row < count; ++row)
      products.column(row)[row] += 1e-10 * trace / static_cast<double>(count);
    const Points<double>& factor = products_.emplace(std::move(products)).factor();
    cells_.reshape(count, count + 1);
    for (std::size_t c = 0; c < count; ++c) std::copy_n(factor.column(c), count, cells_.column(c));
  }
  std::fill_n(cells_.column(width() - 1), count, 1.0);
  by_row_ = transposed(cells_);
}

Points<double> Design::gram(const Rows& positions, std::span<const double> weights) const {
  Points<double> scaled;
  scaled.reshape(width(), positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const double* cells = by_row_.column(positions[i]);
    std::transform(cells, cells + width(), scaled.column(i),
                   [root = std::sqrt(weights[positions[i]])](double cell) { return root * cell; });
  }
  Points<double> sums;
  sums.reshape(width(), width());
  std::vector<const double*> queries;
  std::vector<double*> places;
  for (std::size_t c = 0; c < width(); ++c) {
    queries.push_back(scaled.column(0) + c);
    places.push_back(sums.column(c));
  }
  kernel_rows(scaled, Kernel::linear, queries, scaled.stride(), places.data());
  return sums;
}

// With XXᵀ = LLᵀ, the coefficients v on L are XᵀL⁻ᵀv on X.
std::vector<std::vector<double>> Design::for_given_rows(const Points<double>& coefficients) const {
  Points<double> slopes;
  slopes.reshape(width() - 1, coefficients.columns());
  for (std::size_t c = 0; c < slopes.columns(); ++c)
    std::copy_n(coefficients.column(c), slopes.count(), slopes.column(c));
  if (products_) {
    products_->solve_transposed(slopes);
    slopes = multiply(given_by_row_, slopes);
  }
  std::vector<std::vector<double>> outputs;
  for (std::size_t c = 0; c < slopes.columns(); ++c) {
    std::vector<double>& output =
        outputs.emplace_back(slopes.column(c), slopes.column(c) + slopes.count());
    output.push_back(coefficients.column(c)[width() - 1] -
                     std::inner_product(means_.begin(), means_.end(), output.begin(), 0.0));
  }
  return outputs;
}

}  // namespace swarmsift
