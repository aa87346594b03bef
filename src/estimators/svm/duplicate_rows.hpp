#pragma once

#include <cstdint>
#include <vector>

#include "estimators/svm/svm.hpp"

namespace swarmsift {

/// Rows of one class or value with the same cells share one weight, whose bound is the sum of
/// theirs. That is the same SVM, and on a few discrete columns a far smaller problem.
struct DuplicateRows {
  /// The first of each set of equal rows, class by class, and its set's summed weight.
  Rows firsts;
  std::vector<double> counts;
  /// Where each class begins among them, and where the last one ends.
  std::vector<std::size_t> class_starts;
  /// For each row, the place of its set among those of its class.
  std::vector<std::uint32_t> places;
};

DuplicateRows find_duplicate_rows(const SvmTask& task, const std::vector<Rows>& by_class);

}  // namespace swarmsift
