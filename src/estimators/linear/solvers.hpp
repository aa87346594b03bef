#pragma once

#include <functional>

#include "estimators/estimator.hpp"
#include "estimators/linear/design.hpp"

namespace swarmsift {

/// The coefficients that fit all the rows but these, with a column for each output. What the fits
/// share is worked out once.
using LinearSolver = std::function<Points<double>(const Rows& held_out)>;

// The arguments must outlive the solver.

LinearSolver ridge_solver(const Design& design, const Examples& examples, double penalty);

/// Two classes have one output, the second's log-odds. More have one each.
LinearSolver logistic_solver(const Design& design, const Examples& examples, double penalty,
                             const Allowance& allowance);

}  // namespace swarmsift
