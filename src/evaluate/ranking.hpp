#pragma once

#include <vector>

#include "data/predictions.hpp"
#include "data/target.hpp"

// How well a class's probability ranks its rows above the others.

namespace swarmsift {

/// The weight of the class's rows, and of the others, that have at least some probability.
struct Detected {
  double hits = 0;
  double false_alarms = 0;

  double precision() const { return hits > 0 ? hits / (hits + false_alarms) : 0; }
};

struct Thresholds {
  /// Nothing, and then one for each probability that occurs, from the highest down.
  std::vector<Detected> detected;
  /// Each row's position among those.
  Rows places;
};

Thresholds thresholds_of(const Target& target, const std::vector<double>& probabilities,
                         std::uint32_t label);

// Pseudo-values: for the positive one of two classes, and else the mean over each class against the
// rest.

/// After DeLong, DeLong and Clarke-Pearson (1988).
std::vector<double> auc_by_row(const Target& target, const Predictions& predictions);
std::vector<double> average_precision_by_row(const Target& target, const Predictions& predictions);

}  // namespace swarmsift
