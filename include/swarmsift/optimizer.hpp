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

/// The swarms that search strings of bits.
enum class BitOptimizer : std::uint8_t { ap_pso_plain, bpso, qipso, qea, ga };

inline Names<BitOptimizer> names_of(BitOptimizer /*tag*/) {
  return {{"ap-pso-plain", BitOptimizer::ap_pso_plain},
          {"bpso", BitOptimizer::bpso},
          {"qipso", BitOptimizer::qipso},
          {"qea", BitOptimizer::qea},
          {"ga", BitOptimizer::ga}};
}

/// A binary particle's velocity: v ← w·v + c1·r1·(pbest − x) + c2·r2·(gbest − x), within ±Vmax.
struct Flight {
  /// The inertia w falls linearly between these over the run.
  double first_inertia = 0.9;
  double last_inertia = 0.4;
  double c1 = 2.0;
  double c2 = 2.0;
  double max_velocity = 4.0;

  /// `time` is t/T, and the pulls are pbest − x and gbest − x.
  double velocity(double v, double time, double to_personal, double r1, double to_global,
                  double r2) const;
  double clamp(double v) const;
};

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

/// The highest score that a search had seen after so many evaluations, repeats included.
struct Milestone {
  std::size_t evaluations = 0;
  double score = 0.0;

  bool operator==(const Milestone&) const = default;
};

}  // namespace swarmsift
