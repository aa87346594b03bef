#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "estimators/svm/svm.hpp"

namespace swarmsift {

/// The classifier of two classes: Σ weight K(support vector, x) + bias is positive for the first.
struct BinaryClassifier {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  double bias = 0.0;
  /// Where its terms end in the model's lists. They begin where the previous binary classifier's
  /// end.
  std::size_t end = 0;
};

/// A one-against-one classifier whose support vectors are rows of some matrix.
struct OneVsOne {
  std::vector<BinaryClassifier> pairs;
  Rows supports;
  std::vector<double> weights;
};

struct Voting {
  const Matrix& support_vectors;
  Kernel kernel = Kernel::rbf;
  double gamma = 1.0;
  /// Zero for a regression, whose model is one pair.
  std::size_t class_count = 0;
};

/// May replace a binary classifier's decision values for the voters from position `first` on. That
/// changes their votes, but not their scores.
using Overrule =
    std::function<void(const BinaryClassifier&, std::size_t first, std::span<double> decisions)>;

/// For each of the `voters`, which are positions in `rows`, the class that wins most binary
/// classifiers, and the lowest such class in a tie, with the scores. Works in double precision, on
/// a block of rows at a time.
Predictions vote(const OneVsOne& model, const Voting& voting, const Matrix& rows,
                 std::span<const std::uint32_t> voters, const Allowance& allowance,
                 const Overrule& overrule = {});

/// The same for every row.
Predictions vote(const OneVsOne& model, const Voting& voting, const Matrix& rows,
                 const Allowance& allowance);

/// The model in LIBSVM's layout, with its own copy of the support vectors.
SupportVectorMachine machine_of(const OneVsOne& model, const SvmTask& task);

}  // namespace swarmsift
