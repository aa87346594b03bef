#pragma once

#include "data/predictions.hpp"
#include "data/target.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// The calibration with the lowest log loss on these rows. It has two parameters, the slope and a
/// factor on the logs of the classes' shares, so a few dozen rows can tell them. For two classes
/// that is Platt's scaling, with a weak prior.
Calibration fit_calibration(const Predictions& said, const Target& target);

/// Fills in the probabilities. Classes beyond those that have scores get 0.
void calibrate(Predictions& said, const Calibration& calibration, std::size_t class_count);

/// The same, for each fifth of the rows by a calibration on the others. Rows that agree in `units`,
/// which may be empty, are in one fifth.
void cross_calibrate(Predictions& said, const Target& target,
                     const std::vector<std::uint32_t>& units);

}  // namespace swarmsift
