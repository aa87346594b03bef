#pragma once

#include <cstdint>
#include <vector>

#include "estimators/svm/duplicate_rows.hpp"
#include "estimators/svm/one_vs_one.hpp"
#include "estimators/svm/pair_solver.hpp"
#include "estimators/svm/svm.hpp"

namespace swarmsift {

/// Turns a task into the solver's problems, one for each pair of classes, and their solutions back
/// into the task's own rows and units.
class PairTrainer {
 public:
  /// The task must outlive the training.
  void load(const SvmTask& task, const std::vector<Rows>& by_class);

  /// The solver, loaded with two classes that both have rows.
  PairSolver& load_pair(std::uint32_t first, std::uint32_t second, const Allowance& allowance);

  /// The solver's point for a row of one of those classes.
  std::uint32_t point_of(std::uint32_t row) const {
    return duplicates_.places[row] + (task_->labels[row] == first_ ? 0 : point_count(first_));
  }

  /// Adds the binary classifier that the solver now holds.
  void add_classifier(OneVsOne& model);

 private:
  std::uint32_t point_count(std::uint32_t label) const {
    return static_cast<std::uint32_t>(duplicates_.class_starts[label + 1] -
                                      duplicates_.class_starts[label]);
  }
  double cost_of(std::uint32_t label) const;
  double decision_at_centre(const OneVsOne& model, std::size_t first_term) const;

  const SvmTask* task_ = nullptr;
  DuplicateRows duplicates_;
  /// The solver sees scale × (row − centre), for the first of each set of duplicates.
  std::vector<double> centre_;
  double scale_ = 1.0;
  /// What a weight of the solver's is worth in the task's units.
  double weight_unit_ = 1.0;
  Points<float> points_;
  std::vector<float> values_;

  std::uint32_t first_ = 0;
  std::uint32_t second_ = 0;
  Points<float> pair_points_;
  std::vector<double> pair_copies_;
  PairSolver solver_;
};

}  // namespace swarmsift
