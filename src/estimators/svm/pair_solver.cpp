#include "estimators/svm/pair_solver.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "estimators/svm/gradient_update.hpp"
#include "estimators/svm/svm.hpp"
#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {
namespace {

// Below this many rows a step's time is mostly latency. Above it, a part must be this many times
// smaller to repay the copying of its kernel rows.
constexpr std::size_t least_rows_to_shrink = 256;
constexpr std::size_t least_shrinkage = 4;

double step_work(std::size_t rows) { return 150.0 + 0.3 * static_cast<double>(rows); }

/// The mean work of one change to an inverse, while it goes from one size to another. A large one
/// no longer fits in the processor's cache.
double pivot_work(std::size_t from, std::size_t to) {
  const double per_cell = (1.0 + static_cast<double>(to) / 500.0) / 14.0;
  return 300.0 + static_cast<double>(from * from + from * to + to * to) * per_cell;
}

double work_limit(std::size_t rows) {
  return static_cast<double>(500'000 + 1000 * rows) * step_work(rows);
}

void set_linear_diagonal(const Points<float>& points, Dual& dual) {
  for (std::size_t column = 0; column < points.columns(); ++column) {
    const float* cells = points.column(column);
    for (std::size_t row = 0; row < dual.size(); ++row) {
      dual.half_diagonal[row] += 0.5F * cells[row] * cells[row];
    }
  }
}

}  // namespace

void PairSolver::load(const Problem& problem, const Allowance& allowance) {
  problem_ = problem;
  allowance_ = allowance;
  levels_[0].kernel.reset(*problem.points, problem.kernel, allowance);
  listed_rows_.resize(padded(problem.points->count()) + lane_count<float>);
  held_copies_.assign(problem.points->count(), 0);
  all_rows_converged_ = false;
}

void PairSolver::solve() {
  start_from_zero();
  all_rows_converged_ = optimise_whole();
  all_rows_dual_ = levels_[0].dual;
  all_rows_newton_ = newton_;
}

// A start from the all-rows solution knows the held-out labels, and only convergence forgets them.
void PairSolver::solve_without(std::span<const Part> held_out) {
  Level& whole = levels_[0];
  list_narrowings(held_out);
  if (all_rows_converged_) {
    whole.dual = all_rows_dual_;
    newton_ = all_rows_newton_;
    hold_out(narrowings_, whole.dual, whole.kernel);
    if (optimise_whole()) return;
  }
  start_from_zero();
  hold_out(narrowings_, whole.dual, whole.kernel);
  optimise_whole();
}

void PairSolver::list_narrowings(std::span<const Part> held_out) {
  for (const auto& [point, copies] : held_out) held_copies_[point] += copies;
  narrowings_.clear();
  for (const Part& part : held_out) {
    const double held = std::exchange(held_copies_[part.point], 0);
    // What only rounding leaves would still know the held-out label.
    const double left = problem_.copies[part.point] - held;
    if (held > 0) narrowings_.push_back(bounds_of(part.point, left > 1e-9 * held ? left : 0));
  }
}

std::span<const std::uint32_t> PairSolver::support_vectors() {
  std::size_t count = 0;
  std::uint32_t row = 0;
  for (const Dual::Variable& variable : levels_[0].dual.variables) {
    listed_rows_[count] = row++;
    count += std::abs(variable.weight) > 0.0 ? 1 : 0;
  }
  return {listed_rows_.data(), count};
}

void PairSolver::start_from_zero() {
  Dual& dual = levels_[0].dual;
  dual.resize(problem_.points->count());
  dual.tube = problem_.values.empty() ? 0.0F : static_cast<float>(svr_tube);
  for (std::uint32_t row = 0; row < dual.size(); ++row) {
    const Narrowing bounds = bounds_of(row, problem_.copies[row]);
    dual.variables[row] = {0.0, bounds.lower, bounds.upper};
    dual.origins[row] = row;
    dual.gradient[row] = label_of(row);
    dual.set_bars(row);
  }
  double mean_diagonal = 1.0;
  if (problem_.kernel == Kernel::rbf) {
    std::ranges::fill(dual.half_diagonal, 0.5F);
  } else {
    set_linear_diagonal(*problem_.points, dual);
    const double sum = std::accumulate(dual.half_diagonal.begin(), dual.half_diagonal.end(), 1e-20);
    mean_diagonal = 2.0 * sum / static_cast<double>(dual.size());
  }
  newton_.reset(dual.size(), mean_diagonal);
}

bool PairSolver::optimise_whole() {
  work_ = {.limit = work_limit(levels_[0].dual.size())};
  optimise(0);
  const Extremes extremes = find_extremes(levels_[0].dual);
  // Discrete columns make exact ties, which must go to the second class and not as rounding falls.
  const double tie = 1e-5 * std::min({problem_.first_cost, problem_.second_cost, 1.0});
  bias_ = 0.5F * (extremes.highest + extremes.lowest) - static_cast<float>(tie);
  return !work_.exhausted();
}

// SMO finds the rows that should leave their bounds, and Newton balances them. Once most rows have
// settled, the others go on as a smaller problem. Only SMO's test on every row ends a solve.
void PairSolver::optimise(std::size_t depth) {
  if (levels_.size() == depth + 1) levels_.emplace_back();
  Level& level = levels_[depth];
  Level& part = levels_[depth + 1];
  while (!work_.exhausted()) {
    allowance_.throw_if_cancelled();
    const std::size_t burst = 12 + newton_.size() / 6 + level.dual.size() / 20;
    const std::size_t taken =
        take_steps(level.dual, level.kernel, static_cast<float>(svm_tolerance), burst);
    work_.smo += static_cast<double>(taken) * step_work(level.dual.size());
    if (taken < burst) return;
    try_newton(level);
    if (!shrink(level, part)) continue;
    optimise(depth + 1);
    restore(level, part);
  }
}

// Where SMO converges quickly an inverse is wasted, so the first is built only once SMO has cost
// twice as much. A pair that got so far is ill-conditioned, and Newton may then take most of the
// time.
void PairSolver::try_newton(Level& level) {
  const std::span<const std::uint32_t> rows = free_rows(level.dual);
  if (rows.size() < 3 || rows.size() > Newton::most_rows) return;
  const double pivot = pivot_work(newton_.size(), rows.size());
  const double work = pivot * static_cast<double>(newton_.changes_for(level.dual, rows) + 2) +
                      static_cast<double>(rows.size() * level.dual.size()) / 16.0;
  const double share = newton_.size() == 0 ? 0.5 : 8.0;
  if (work_.newton + work > share * work_.smo) return;
  newton_.match(level.dual, level.kernel, rows, allowance_);
  const std::size_t pinned = newton_.balance(level.dual, level.kernel, allowance_);
  work_.newton += work + pivot * static_cast<double>(pinned);
}

std::span<const std::uint32_t> PairSolver::free_rows(const Dual& dual) {
  return {listed_rows_.data(), find_free_rows(dual, listed_rows_.data())};
}

bool PairSolver::shrink(Level& whole, Level& part) {
  if (whole.dual.size() < least_rows_to_shrink) return false;
  part.members.resize(padded(whole.dual.size()) + lane_count<float>);
  const std::size_t count =
      find_contenders(whole.dual, find_extremes(whole.dual), part.members.data());
  if (count < 2 || count > whole.dual.size() / least_shrinkage) return false;

  std::fill_n(&part.members[count], lane_count<float>, 0U);
  part.kernel.reset(whole.kernel, part.members.data(), count);
  part.dual.resize(count);
  part.dual.tube = whole.dual.tube;
  for (std::size_t row = 0; row < count; ++row) {
    const std::uint32_t source = part.members[row];
    part.dual.variables[row] = whole.dual.variables[source];
    part.dual.origins[row] = whole.dual.origins[source];
    part.dual.gradient[row] = whole.dual.gradient[source];
    part.dual.half_diagonal[row] = whole.dual.half_diagonal[source];
    part.dual.set_bars(row);
  }
  return true;
}

void PairSolver::restore(Level& whole, const Level& part) {
  GradientUpdate gradient(whole.dual, whole.kernel);
  for (std::size_t row = 0; row < part.dual.size(); ++row) {
    const std::uint32_t target = part.members[row];
    const double change = part.dual.variables[row].weight - whole.dual.variables[target].weight;
    if (change == 0.0) continue;
    whole.dual.variables[target].weight = part.dual.variables[row].weight;
    whole.dual.set_bars(target);
    gradient.add(target, change);
  }
  gradient.finish();
}

}  // namespace swarmsift
