#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "estimators/svm/lanes.hpp"

namespace swarmsift {

inline constexpr double svm_tolerance = 0.001;

/// The dual problem of one pair of classes, in signed weights β = yα:
///
///   maximise Σ yβ − ½ βᵀKβ,  with Σ β = 0 and lower ≤ β ≤ upper.
///
/// Its gradient is g = y − Kβ. It is solved when no row that can rise has a gradient higher, by the
/// tolerance, than a row that can fall. A row here is a set of `DuplicateRows`, whose bounds shrink
/// to 0 as they are held out.
///
/// A regression has its labels as y, bounds on both sides of 0, and loses `tube` Σ |β|. That shifts
/// the gradient by the tube on either side of 0, where a step must therefore stop.
struct Dual {
  struct Variable {
    double weight;
    double lower;
    double upper;

    double rise_room() const { return (weight < 0 ? 0 : upper) - weight; }
    double fall_room() const { return weight - (weight > 0 ? 0 : lower); }
  };

  static constexpr float barred = 1e30F;

  std::vector<Variable> variables;
  LaneVector<float> gradient;
  float tube = 0.0F;
  /// What a move that way costs beyond the gradient, which is `barred` if it cannot move. Loops can
  /// simply subtract it.
  LaneVector<float> rise_bar;
  LaneVector<float> fall_bar;
  /// K(t, t) / 2.
  LaneVector<float> half_diagonal;
  /// Each row's number in the whole problem, of which this may be a part.
  std::vector<std::uint32_t> origins;

  std::size_t size() const { return variables.size(); }

  /// The caller then sets every row. The padding can never move.
  void resize(std::size_t count) {
    variables.resize(count);
    origins.resize(count);
    gradient.assign(padded(count), 0.0F);
    rise_bar.assign(padded(count), barred);
    fall_bar.assign(padded(count), barred);
    half_diagonal.assign(padded(count), 0.0F);
  }

  void set_bars(std::size_t row) {
    const Variable& variable = variables[row];
    rise_bar[row] = variable.weight >= variable.upper ? barred : variable.weight < 0 ? -tube : tube;
    fall_bar[row] = variable.weight <= variable.lower ? barred : variable.weight > 0 ? -tube : tube;
  }

  bool is_free(std::size_t row) const { return rise_bar[row] + fall_bar[row] == 0.0F; }

  /// Leaves the gradient to the caller. A weight within rounding of a bound goes onto it, because
  /// one that is wrongly taken as free would pin the bias.
  void add_weight(std::size_t row, double change) {
    Variable& variable = variables[row];
    const double rounding =
        1e-9 * std::max(std::abs(change), std::min(variable.upper - variable.lower, 1.0));
    variable.weight += change;
    if (variable.weight > variable.upper - rounding) variable.weight = variable.upper;
    if (variable.weight < variable.lower + rounding) variable.weight = variable.lower;
    if (std::abs(variable.weight) < rounding) variable.weight = 0;
    set_bars(row);
  }
};

/// The highest gradient of the rows that can rise, and the lowest of those that can fall.
struct Extremes {
  float highest;
  float lowest;
};

}  // namespace swarmsift
