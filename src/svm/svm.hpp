#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/matrix.hpp"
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

/// For each row, what the model trained on the other folds says of it.
struct CrossValidation {
  Labels predicted;
  /// The lowest decision value of the row's own class against any other: positive if its class wins
  /// every duel. It is -1 if the other folds lack its class, and 1 if they hold no other.
  std::vector<float> margins;
};

/// `folds` gives each row's fold, from 0. Pair ties go as in LIBSVM with the classes in ascending
/// order. Work is bounded: a pair that has not converged by its iteration limit is used as it is.
CrossValidation cross_validate(const SvmTask& task, std::span<const std::uint32_t> folds,
                               Engine engine, const Allowance& allowance);

/// Classifies new rows. The task and the allowance that it was trained with must outlive it.
using TrainedSvm = std::function<Labels(const Matrix& new_rows)>;

/// Trains on all of the task's rows.
TrainedSvm train(const SvmTask& task, Engine engine, const Allowance& allowance);

/// The instruction set that the fast engine uses on this machine, such as "AVX2".
std::string vector_target();

}  // namespace swarmsift
