#pragma once

#include <variant>

#include "estimators/knn/knn.hpp"
#include "estimators/linear/linear.hpp"
#include "estimators/svm/svm.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// What an estimator has learnt, as plain data.
struct Machine {
  std::variant<SupportVectorMachine, LinearMachine, StoredNeighbours> kind;

  /// Labels with scores, or values.
  Predictions predict(const Matrix& rows, const Allowance& allowance) const {
    return std::visit([&](const auto& each) { return apply_machine(each, rows, allowance); }, kind);
  }
};

/// What a model file holds of an estimator.
struct FittedEstimator {
  /// One for each feature of the model's schema.
  std::vector<Encoding> encodings;
  Machine machine;
  /// Applied to the machine's scores before the model's calibration.
  Calibration scale;
};

}  // namespace swarmsift
