#pragma once

#include <cstdint>
#include <deque>
#include <span>

#include "svm/dual.hpp"
#include "svm/kernel_cache.hpp"

namespace swarmsift {

/// Solves the SVM of two classes, on all their rows and then without each fold's. It keeps its
/// memory from one pair to the next, and nothing else.
class PairSolver {
 public:
  /// The first `first_count` points are of the first class, which has y = +1. The points are scaled
  /// so that γ = 1, and must outlive the solves.
  struct Problem {
    const Points<float>* points = nullptr;
    Kernel kernel = Kernel::rbf;
    std::size_t first_count = 0;
    double first_cost = 1.0;
    double second_cost = 1.0;
  };

  void solve(const Problem& problem, const Allowance& allowance);
  /// Solves the last problem again without some rows. Each class must keep one.
  void solve_without(std::span<const std::uint32_t> held_out);

  double weight(std::size_t row) const { return levels_[0].dual.variables[row].weight; }
  double bias() const { return bias_; }
  /// Σ βK + b, which is positive for the first class. The gradient holds it for every row.
  float decision(std::size_t row) const {
    return (row < problem_.first_count ? 1.0F : -1.0F) - levels_[0].dual.gradient[row] + bias_;
  }

 private:
  /// The whole problem, or the rows of the level above that are still in contention.
  struct Level {
    Dual dual;
    KernelCache kernel;
    LaneVector<std::uint32_t> members;
  };

  void start_from_zero();
  void hold_out(std::span<const std::uint32_t> rows);
  void bequeath(std::size_t giver);
  bool optimise_whole();
  void optimise(std::size_t depth, float tolerance);
  static void shrink(Level& whole, Level& part, std::size_t count);
  static void restore(Level& whole, const Level& part);

  Problem problem_;
  Allowance allowance_;
  std::deque<Level> levels_{1};
  Dual all_rows_;
  bool all_rows_converged_ = false;
  std::size_t steps_left_ = 0;
  float bias_ = 0.0F;
};

}  // namespace swarmsift
