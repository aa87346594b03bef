#pragma once

#include "estimators/estimator.hpp"

namespace swarmsift {

/// The training rows, whose target's weights include their classes'.
struct StoredNeighbours {
  Matrix rows;
  Target target;
  std::size_t neighbours = 1;
};

/// By Euclidean distance. Of rows equally near the first counts, and the first class wins a tie.
Predictions apply_machine(const StoredNeighbours& machine, const Matrix& rows,
                          const Allowance& allowance);

/// Its one tunable is the number of neighbours.
std::shared_ptr<const Estimator> knn_estimator(std::optional<std::size_t> neighbours);

}  // namespace swarmsift
