#include "svm/pair_solver.hpp"

#include <algorithm>
#include <array>

#include "svm/vector_loops.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t steps_between_looks = 32;
/// Below this many rows a step's time is mostly latency, and a smaller problem would gain nothing.
constexpr std::size_t least_rows_to_shrink = 128;

std::size_t step_limit(std::size_t rows) { return 2'000'000 + 100 * rows; }

/// Lets the weight move only towards zero.
void confine(Dual& dual, std::size_t row) {
  Dual::Variable& variable = dual.variables[row];
  variable.lower = std::min(variable.weight, 0.0);
  variable.upper = std::max(variable.weight, 0.0);
  dual.set_bars(row);
}

}  // namespace

void PairSolver::solve(const Problem& problem, const Allowance& allowance) {
  problem_ = problem;
  allowance_ = allowance;
  levels_[0].kernel.reset(*problem.points, problem.kernel, allowance);
  start_from_zero();
  all_rows_converged_ = optimise_whole();
  all_rows_ = levels_[0].dual;
}

// A start from the all-rows solution knows the held-out labels, and only convergence forgets them.
void PairSolver::solve_without(std::span<const std::uint32_t> held_out) {
  if (all_rows_converged_) {
    levels_[0].dual = all_rows_;
    hold_out(held_out);
    if (optimise_whole()) return;
  }
  start_from_zero();
  hold_out(held_out);
  optimise_whole();
}

void PairSolver::start_from_zero() {
  const Points<float>& points = *problem_.points;
  Dual& dual = levels_[0].dual;
  dual.resize(points.count());
  for (std::size_t row = 0; row < dual.size(); ++row) {
    const bool first = row < problem_.first_count;
    dual.variables[row] = first ? Dual::Variable{0.0, 0.0, problem_.first_cost}
                                : Dual::Variable{0.0, -problem_.second_cost, 0.0};
    dual.gradient[row] = first ? 1.0F : -1.0F;
    dual.set_bars(row);
  }
  if (problem_.kernel == Kernel::rbf) {
    std::ranges::fill(dual.half_diagonal, 0.5F);
    return;
  }
  for (std::size_t column = 0; column < points.columns(); ++column) {
    const float* cells = points.column(column);
    for (std::size_t row = 0; row < dual.size(); ++row) {
      dual.half_diagonal[row] += 0.5F * cells[row] * cells[row];
    }
  }
}

void PairSolver::hold_out(std::span<const std::uint32_t> rows) {
  Dual& dual = levels_[0].dual;
  for (const std::uint32_t row : rows) confine(dual, row);
  for (const std::uint32_t row : rows) bequeath(row);
}

// After Wen et al. (2017): a row's weight goes to the rows that can best stand in for it, which
// keeps Σ β = 0 and disturbs the gradient least.
void PairSolver::bequeath(std::size_t giver) {
  Dual& dual = levels_[0].dual;
  KernelCache& kernel = levels_[0].kernel;
  double left = dual.variables[giver].weight;
  dual.variables[giver] = {0.0, 0.0, 0.0};
  dual.set_bars(giver);
  while (left != 0.0) {
    const float* giver_row = kernel.row(giver);
    const std::size_t heir = find_heir(dual, giver, giver_row, static_cast<float>(left));
    if (heir >= dual.size()) return;
    const Dual::Variable& variable = dual.variables[heir];
    const double amount =
        std::clamp(left, variable.lower - variable.weight, variable.upper - variable.weight);
    if (amount == 0.0) return;
    dual.add_weight(heir, amount);
    left = std::abs(left - amount) < 1e-11 * std::abs(amount) ? 0.0 : left - amount;
    const std::array factors{static_cast<float>(amount), static_cast<float>(-amount)};
    add_rows(std::array{giver_row, kernel.row(heir)}, factors.data(), dual.size(),
             dual.gradient.data());
  }
}

bool PairSolver::optimise_whole() {
  steps_left_ = step_limit(levels_[0].dual.size());
  optimise(0, static_cast<float>(svm_tolerance));
  const Extremes extremes = find_extremes(levels_[0].dual);
  bias_ = std::clamp(0.5F * (extremes.highest + extremes.lowest), -1e20F, 1e20F);
  return steps_left_ > 0;
}

// Shrinking: most rows soon settle on a bound. The others are copied into a smaller problem, which
// may shrink in turn. Only the whole problem, with its gradient brought up to date, ends a solve.
void PairSolver::optimise(std::size_t depth, float tolerance) {
  if (levels_.size() == depth + 1) levels_.emplace_back();
  Level& level = levels_[depth];
  Level& part = levels_[depth + 1];
  const std::size_t size = level.dual.size();
  const std::size_t burst = size < least_rows_to_shrink ? 1024 : steps_between_looks;
  while (steps_left_ > 0) {
    allowance_.throw_if_cancelled();
    const std::size_t taken = take_steps(level.dual, level.kernel, tolerance, burst);
    steps_left_ -= std::min(taken, steps_left_);
    if (taken < burst) return;
    if (size < least_rows_to_shrink) continue;

    const Extremes extremes = find_extremes(level.dual);
    part.members.resize(padded(size) + lane_count);
    const std::size_t count = find_contenders(level.dual, extremes, part.members.data());
    if (count < 2 || count > size / 3) continue;
    shrink(level, part, count);
    optimise(depth + 1, std::max(tolerance, (extremes.highest - extremes.lowest) / 30));
    restore(level, part);
  }
}

void PairSolver::shrink(Level& whole, Level& part, std::size_t count) {
  std::fill_n(&part.members[count], lane_count, 0U);
  part.kernel.reset(whole.kernel, part.members.data(), count);
  part.dual.resize(count);
  for (std::size_t row = 0; row < count; ++row) {
    const std::uint32_t source = part.members[row];
    part.dual.variables[row] = whole.dual.variables[source];
    part.dual.gradient[row] = whole.dual.gradient[source];
    part.dual.rise_bar[row] = whole.dual.rise_bar[source];
    part.dual.fall_bar[row] = whole.dual.fall_bar[source];
    part.dual.half_diagonal[row] = whole.dual.half_diagonal[source];
  }
}

void PairSolver::restore(Level& whole, const Level& part) {
  std::array<const float*, KernelCache::rows_in_use> rows{};
  std::array<float, KernelCache::rows_in_use> factors{};
  std::size_t waiting = 0;
  const auto update_gradient = [&] {
    add_rows({rows.data(), waiting}, factors.data(), whole.dual.size(), whole.dual.gradient.data());
    waiting = 0;
  };
  for (std::size_t row = 0; row < part.dual.size(); ++row) {
    const std::uint32_t target = part.members[row];
    const double fall = whole.dual.variables[target].weight - part.dual.variables[row].weight;
    if (fall == 0.0) continue;
    whole.dual.variables[target].weight = part.dual.variables[row].weight;
    whole.dual.set_bars(target);
    rows[waiting] = whole.kernel.row(target);
    factors[waiting] = static_cast<float>(fall);
    if (++waiting == rows.size()) update_gradient();
  }
  if (waiting > 0) update_gradient();
}

}  // namespace swarmsift
