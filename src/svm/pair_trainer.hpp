#pragma once

#include <cstdint>
#include <vector>

#include "svm/duels.hpp"
#include "svm/pair_solver.hpp"
#include "svm/svm.hpp"

namespace swarmsift {

/// Turns a task into the solver's problems, one for each pair of classes, and their solutions back
/// into the task's own rows and units.
class PairTrainer {
 public:
  /// The task and `by_class` must outlive the training.
  void load(const SvmTask& task, const std::vector<Rows>& by_class);

  /// Solves two classes that both have rows. The solver's rows are the first's, then the second's.
  PairSolver& solve(std::uint32_t first, std::uint32_t second, const Allowance& allowance);

  /// Adds the duel that the solver now holds.
  void add_duel(Tournament& tournament);

 private:
  double cost_of(std::uint32_t label) const;
  double decision_at_centre(const Tournament& tournament, std::size_t first_term) const;

  const SvmTask* task_ = nullptr;
  const std::vector<Rows>* by_class_ = nullptr;
  /// The solver sees scale × (row − centre), grouped by class.
  std::vector<double> centre_;
  double scale_ = 1.0;
  /// What a weight of the solver's is worth in the task's units.
  double weight_unit_ = 1.0;
  Points<float> points_;
  std::vector<std::size_t> class_starts_;

  std::uint32_t first_ = 0;
  std::uint32_t second_ = 0;
  Points<float> pair_points_;
  PairSolver solver_;
};

}  // namespace swarmsift
