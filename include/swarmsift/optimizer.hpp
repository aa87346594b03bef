#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "swarmsift/names.hpp"

namespace swarmsift {

/// The swarms that search a box of real numbers.
enum class Optimizer : std::uint8_t { pso, qpso, cqpso, seoa };

inline Names<Optimizer> names_of(Optimizer /*tag*/) {
  return {{"pso", Optimizer::pso},
          {"qpso", Optimizer::qpso},
          {"cqpso", Optimizer::cqpso},
          {"seoa", Optimizer::seoa}};
}

using Point = std::vector<double>;

struct Bounds {
  double low = 0.0;
  double high = 1.0;

  double width() const { return high - low; }
  double clamp(double x) const { return std::clamp(x, low, high); }
};

/// The bounds of each dimension.
using Box = std::vector<Bounds>;

/// A swarm after one iteration. It has stagnated when `diversity` and `variance` are both near 0
/// (Liu, Yin, Chen and He, 2009).
struct Convergence {
  std::size_t evaluations = 0;
  /// The lowest value so far.
  double best = 0.0;
  /// The particles' mean distance to their centroid, over the box's diagonal.
  double diversity = 0.0;
  /// Σ((f − mean f)/F)² over the particles' latest values, where F = max(1, max|f − mean f|).
  double variance = 0.0;
};

}  // namespace swarmsift
