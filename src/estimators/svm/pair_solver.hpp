#pragma once

#include <cstdint>
#include <deque>
#include <span>

#include "estimators/svm/dual.hpp"
#include "estimators/svm/hold_out.hpp"
#include "estimators/svm/kernel_cache.hpp"
#include "estimators/svm/newton.hpp"

namespace swarmsift {

/// Solves the SVM of two classes or of a regression, on all their rows and then without each
/// fold's. It keeps its memory from one pair to the next, and nothing else.
class PairSolver {
 public:
  /// The first `first_count` points are of the first class, which has y = +1. The points are as
  /// `kernel_rows` takes them. Each stands for equal rows of that summed weight in `copies`. A
  /// regression has `values`, and only a first class. All must outlive the solves.
  struct Problem {
    const Points<float>* points = nullptr;
    std::span<const double> copies;
    Kernel kernel = Kernel::rbf;
    std::size_t first_count = 0;
    double first_cost = 1.0;
    double second_cost = 1.0;
    std::span<const float> values;
  };

  /// So much of a point's copies.
  struct Part {
    std::uint32_t point = 0;
    double copies = 1.0;
  };

  void load(const Problem& problem, const Allowance& allowance);
  void solve();
  /// Solves without these parts. A point may be listed again, and each class must keep a row. It
  /// starts from the solution of `solve`, if there is one.
  void solve_without(std::span<const Part> held_out);

  /// The points that have weight. The list is valid until the next solve.
  std::span<const std::uint32_t> support_vectors();
  double weight(std::size_t point) const { return levels_[0].dual.variables[point].weight; }
  double bias() const { return bias_; }
  /// Σ βK + b, which is positive for the first class. The gradient holds it for every point.
  float decision(std::size_t point) const {
    return label_of(point) - levels_[0].dual.gradient[point] + bias_;
  }

 private:
  /// The whole problem, or the rows of the level above that are still in contention.
  struct Level {
    Dual dual;
    KernelCache kernel;
    LaneVector<std::uint32_t> members;
  };

  /// Estimated processor cycles. A clock would make results differ from run to run.
  struct Work {
    double smo = 0.0;
    double newton = 0.0;
    double limit = 0.0;

    bool exhausted() const { return smo + newton >= limit; }
  };

  float label_of(std::size_t point) const {
    if (!problem_.values.empty()) return problem_.values[point];
    return point < problem_.first_count ? 1.0F : -1.0F;
  }
  /// For so many copies of a point.
  Narrowing bounds_of(std::uint32_t point, double copies) const {
    if (point >= problem_.first_count) return {point, -copies * problem_.second_cost, 0};
    const double limit = copies * problem_.first_cost;
    return {point, problem_.values.empty() ? 0 : -limit, limit};
  }
  void list_narrowings(std::span<const Part> held_out);
  void start_from_zero();
  bool optimise_whole();
  void optimise(std::size_t depth);
  void try_newton(Level& level);
  std::span<const std::uint32_t> free_rows(const Dual& dual);
  static bool shrink(Level& whole, Level& part);
  static void restore(Level& whole, const Level& part);

  Problem problem_;
  Allowance allowance_;
  std::deque<Level> levels_ = std::deque<Level>(1);
  Newton newton_;
  Work work_;
  float bias_ = 0.0F;
  LaneVector<std::uint32_t> listed_rows_;
  /// For each point. All are zero between solves.
  std::vector<double> held_copies_;
  std::vector<Narrowing> narrowings_;

  Dual all_rows_dual_;
  Newton all_rows_newton_;
  bool all_rows_converged_ = false;
};

}  // namespace swarmsift
