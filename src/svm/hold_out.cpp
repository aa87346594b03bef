#include "svm/hold_out.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "svm/vector_loops.hpp"

namespace swarmsift {
namespace {

/// Narrows the row's bounds to the range from zero to `weight`, and puts it on the latter.
void confine(Dual& dual, std::size_t row, double weight) {
  dual.variables[row] = {weight, std::min(weight, 0.0), std::max(weight, 0.0)};
  dual.set_bars(row);
}

void bequeath(std::size_t giver, Dual& dual, KernelCache& kernel) {
  double left = dual.variables[giver].weight;
  confine(dual, giver, 0.0);
  const double rounding = 1e-11 * std::abs(left);
  while (std::abs(left) > rounding) {
    const float* giver_row = kernel.row(giver);
    const std::size_t heir = find_heir(dual, giver, giver_row, static_cast<float>(left));
    if (heir >= dual.size()) return;
    const Dual::Variable& variable = dual.variables[heir];
    const double amount =
        std::clamp(left, variable.lower - variable.weight, variable.upper - variable.weight);
    if (amount == 0.0) return;
    dual.add_weight(heir, amount);
    left -= amount;
    const std::array factors{static_cast<float>(amount), static_cast<float>(-amount)};
    add_rows(std::array{giver_row, kernel.row(heir)}, factors.data(), dual.size(),
             dual.gradient.data());
  }
}

}  // namespace

// Rows that wait their turn may still move towards zero, so there is always an heir.
void hold_out(std::span<const std::uint32_t> rows, Dual& dual, KernelCache& kernel) {
  for (const std::uint32_t row : rows) confine(dual, row, dual.variables[row].weight);
  for (const std::uint32_t row : rows) bequeath(row, dual, kernel);
}

}  // namespace swarmsift
