#include "estimators/svm/hold_out.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {
namespace {

/// Bounds the row's weight by zero and `limit`, and returns how much of it had to go.
double confine(Dual& dual, std::size_t row, double limit) {
  Dual::Variable& variable = dual.variables[row];
  const double before = variable.weight;
  variable.lower = std::min(limit, 0.0);
  variable.upper = std::max(limit, 0.0);
  variable.weight = std::clamp(before, variable.lower, variable.upper);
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
void hold_out(std::span<const Narrowing> rows, Dual& dual, KernelCache& kernel) {
  for (const auto& [row, limit] : rows) {
    const double weight = dual.variables[row].weight;
    confine(dual, row, std::abs(weight) > std::abs(limit) ? weight : limit);
  }
  for (const auto& [row, limit] : rows) bequeath(row, confine(dual, row, limit), dual, kernel);
}

}  // namespace swarmsift
