#include "core/numbers.hpp"
#include "estimators/linear/solvers.hpp"

namespace swarmsift {

// (XᵀWX + penalty) w = XᵀWy. A fold's matrix is that of all rows, less that of its own.
LinearSolver ridge_solver(const Design& design, const Examples& examples, double penalty) {
  std::vector<double> weights(design.rows());
  for (std::size_t row = 0; row < weights.size(); ++row) weights[row] = examples.weight(row);
  Points<double> all = design.gram(positions_below(design.rows()), weights);
  for (std::size_t c = 0; c + 1 < design.width(); ++c) all.column(c)[c] += penalty;
  return [&design, &examples, weights, all](const Rows& held_out) {
    Points<double> matrix = all;
    if (!held_out.empty()) {
      const Points<double> own = design.gram(held_out, weights);
      for (std::size_t c = 0; c < design.width(); ++c)
        add_scaled(own.column(c), -1, design.width(), matrix.column(c));
    }
    Points<double> pulls;
    pulls.reshape(design.rows(), 1);
    std::ranges::transform(weights, examples.target.values(), pulls.column(0), std::multiplies<>());
    for (const std::uint32_t row : held_out) pulls.column(0)[row] = 0;
    Points<double> coefficients = design.transposed_times(pulls);
    Cholesky(std::move(matrix)).solve(coefficients);
    return coefficients;
  };
}

}  // namespace swarmsift
