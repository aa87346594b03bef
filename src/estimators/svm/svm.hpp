#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/matrix.hpp"
#include "estimators/estimator.hpp"
#include "swarmsift/allowance.hpp"
#include "swarmsift/svm.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

struct SvmParameters {
  Kernel kernel = Kernel::rbf;
  double cost = 1.0;
  double gamma = 1.0;
  /// Empty, or a factor on the cost for each class.
  std::vector<double> class_weights;
  /// In regression, the label is measured from `centre` in this unit.
  double centre = 0.0;
  double unit = 1.0;
};

/// In that unit, an error up to this is free: the ε of ε-SVR.
inline constexpr double svr_tube = 0.1;

/// Some of the classes below `class_count` may have no rows.
struct SvmTask {
  const Matrix& rows;
  std::span<const std::uint32_t> labels;
  std::size_t class_count = 0;
  SvmParameters parameters;
  /// Empty, or a factor on the cost for each row.
  std::span<const double> weights;
  /// For regression, which has no classes and whose labels are all 0.
  std::span<const double> values;
  bool wants_scores = false;

  double weight(std::size_t row) const { return weights.empty() ? 1 : weights[row]; }
};

/// A class's score is its lowest decision value against any other. One with no rows has this.
inline constexpr float score_of_unknown_class = -10.0F;

/// What the model that is trained on the other folds says of each row that has a fold. A margin is
/// the lowest decision value of the row's own class against any other. It is -1 if the other folds
/// lack that class, and 1 if they hold no other.
///
/// `folds` gives each row's fold, from 0. Pair ties go as in LIBSVM with the classes in ascending
/// order. Work is bounded: a pair that has not converged by its iteration limit is used as it is.
Predictions cross_validate(const SvmTask& task, std::span<const std::uint32_t> folds, Engine engine,
                           const Allowance& allowance);

/// Trains on all of the task's rows. The task and the allowance must outlive the predictor.
Predictor train(const SvmTask& task, Engine engine, const Allowance& allowance);

/// The instruction set that the fast engine uses on this machine, such as "AVX2".
std::string vector_target();

/// A trained one-against-one classifier as plain data, in LIBSVM's layout. A regression has no
/// classes, one list of coefficients and one offset, in the label's own unit.
struct SupportVectorMachine {
  Kernel kernel = Kernel::rbf;
  double gamma = 1.0;
  /// The k classes that had rows, ascending, and the number of support vectors of each.
  Labels classes;
  std::vector<std::uint32_t> support_counts;
  /// One support vector a row, grouped by class.
  Matrix support_vectors;
  /// k − 1 lists, each with one coefficient for each support vector.
  std::vector<std::vector<double>> coefficients;
  /// One for each of the k(k − 1)/2 pairs.
  std::vector<double> offsets;
  /// With those that had no rows.
  std::size_t class_count = 0;
};

/// Trains with LIBSVM, unless the task is a regression or has weights, which LIBSVM lacks.
SupportVectorMachine train_machine(const SvmTask& task, const Allowance& allowance);

Predictions apply_machine(const SupportVectorMachine& machine, const Matrix& rows,
                          const Allowance& allowance);

/// Its tunables are C and, for the RBF kernel, γ.
std::shared_ptr<const Estimator> svm_estimator(const SvmOptions& options);

}  // namespace swarmsift
