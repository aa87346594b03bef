#pragma once

#include <cstddef>

#include "rules/bit_loops.hpp"
#include "swarmsift/fields.hpp"

namespace swarmsift::rules {

/// What a rule is judged by, from the p wanted and n unwanted rows that it covers with k
/// conditions:
///
///   (p − loss·n − cost·k + bonus) / (slope·(p + n) + base)
///
/// It never falls as p grows or as n shrinks, which lets a scan skip ranges of bounds.
struct Goal {
  double loss = 0.0;
  double cost = 0.0;
  double bonus = 0.0;
  double slope = 0.0;
  double base = 1.0;

  /// The rule's precision, as if it also covered `m` rows of which the share `prior` is wanted.
  static Goal precision(double m, double prior, double cost) {
    return {.cost = cost, .bonus = m * prior, .slope = 1, .base = m};
  }
  /// The errors that the rule removes, less its cost.
  static Goal gain(double cost) { return {.loss = 1, .cost = cost}; }

  double value(Counts counts, std::size_t conditions) const {
    const double p = counts.wanted;
    const double n = counts.unwanted;
    return (p - loss * n - cost * static_cast<double>(conditions) + bonus) /
           (slope * (p + n) + base);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, loss, cost, bonus, slope, base);
  }
};

}  // namespace swarmsift::rules
