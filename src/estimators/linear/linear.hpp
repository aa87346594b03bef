#pragma once

#include "estimators/estimator.hpp"

namespace swarmsift {

/// For each class, or for a regression's one value: a coefficient for each column, then the
/// intercept.
struct LinearMachine {
  std::vector<std::vector<double>> outputs;
  bool is_regression = false;
};

Predictions apply_machine(const LinearMachine& machine, const Matrix& rows,
                          const Allowance& allowance);

/// It minimises the weighted sum of the log losses, or of half the squared errors, plus
/// |coefficients|² / (2 · cost). Its one tunable is the cost.
std::shared_ptr<const Estimator> linear_estimator(double cost);

}  // namespace swarmsift
