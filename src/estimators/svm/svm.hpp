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
};

/// Some of the classes below `class_count` may have no rows.
struct SvmTask {
  const Matrix& rows;
  std::span<const std::uint32_t> labels;
  std::size_t class_count = 0;
  SvmParameters parameters;
};

/// What the model that is trained on the other folds says of each row. A margin is the lowest
/// decision value of the row's own class against any other. It is -1 if the other folds lack that
/// class, and 1 if they hold no other.
///
/// `folds` gives each row's fold, from 0. Pair ties go as in LIBSVM with the classes in ascending
/// order. Work is bounded: a pair that has not converged by its iteration limit is used as it is.
Predictions cross_validate(const SvmTask& task, std::span<const std::uint32_t> folds, Engine engine,
                           const Allowance& allowance);

/// Classifies new rows. The task and the allowance that it was trained with must outlive it.
using TrainedSvm = std::function<Labels(const Matrix& new_rows)>;

/// Trains on all of the task's rows.
TrainedSvm train(const SvmTask& task, Engine engine, const Allowance& allowance);

/// The instruction set that the fast engine uses on this machine, such as "AVX2".
std::string vector_target();

/// A trained one-against-one classifier as plain data, in LIBSVM's layout.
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
};

/// Trains with LIBSVM.
SupportVectorMachine train_machine(const SvmTask& task, const Allowance& allowance);

Labels classify(const SupportVectorMachine& machine, const Matrix& rows);

/// What a model file holds of an SVM.
struct SvmClassifier {
  /// One for each feature of the model's schema.
  std::vector<Encoding> encodings;
  SupportVectorMachine machine;
};

/// Its tunables are C and, for the RBF kernel, γ.
class SvmEstimator final : public Estimator {
 public:
  explicit SvmEstimator(const SvmOptions& options) : options_(options) {}

  Predictor fit(const Examples& examples, const Parameters& parameters,
                const Allowance& allowance) const override;
  Predictions cross_val_predict(const Examples& examples, const Parameters& parameters,
                                const Folds& folds, const Allowance& allowance) const override;
  std::vector<Tunable> tunables(const Examples& examples) const override;

  SvmTask task_of(const Examples& examples, const Parameters& parameters) const;

 private:
  SvmOptions options_;
};

SvmOptions with_parameters(SvmOptions options, const Parameters& parameters);

}  // namespace swarmsift
