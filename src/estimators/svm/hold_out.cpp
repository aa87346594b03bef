#include "estimators/svm/hold_out.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {
namespace {

/// Sets the row's bounds, and returns how much of its weight had to go.
double confine(Dual& dual, const Narrowing& bounds) {
  const std::size_t row = bounds.row;
  Dual::Variable& variable = dual.variables[row];
  const double before = variable.weight;
  variable = {std::clamp(before, bounds.lower, bounds.upper), bounds.lower, bounds.upper};
  const double excess = before - variable.weight;
  // A sum of several duplicates' costs may fall a rounding short of the new bound, and must go onto
  // it.
  dual.add_weight(row, 0.0);
  return excess;
}

void bequeath(std::size_t giver, double left, Dual& dual, KernelCache& kernel) {
  const double rounding = 1e-11 * std::abs(left);
  while (std::abs(left) > rounding) {
    const float* giver_row = kernel.row(giver);
    const std::size_t heir = find_heir(dual, giver, giver_row, static_cast<float>(left));
    if (heir >= dual.size()) return;
    const Dual::Variable& variable = dual.variables[heir];
    const double amount = std::clamp(left, -variable.fall_room(), variable.rise_room());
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
void hold_out(std::span<const Narrowing> rows, Dual& dual, KernelCache& kernel) {
  for (const auto& [row, lower, upper] : rows) {
    const double weight = dual.variables[row].weight;
    confine(dual, {row, std::min(lower, weight), std::max(upper, weight)});
  }
  for (const Narrowing& bounds : rows) bequeath(bounds.row, confine(dual, bounds), dual, kernel);
}

}  // namespace swarmsift
