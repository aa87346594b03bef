#pragma once

#include <vector>

#include "svm/svm.hpp"

namespace swarmsift {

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

}  // namespace swarmsift
