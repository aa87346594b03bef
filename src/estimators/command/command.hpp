#pragma once

#include "estimators/estimator.hpp"

namespace swarmsift {

/// The user's own program as an estimator, with no tunables and no machine to save. Each thread
/// starts it once, and sends it a line for each cross-validation. docs/estimators.md has the
/// protocol.
std::shared_ptr<const Estimator> command_estimator(std::string command);

}  // namespace swarmsift
