#pragma once

#include <cstdint>
#include <vector>

#include "swarm/continuous_swarm.hpp"

namespace swarmsift {

/// How QPSO sets β, the scale of a particle's jump.
enum class BetaRule : std::uint8_t {
  /// From 1.0 down to 0.5 over the run.
  falling,
  /// By the particle's rank, through `GoldenGroups`. This is CQPSO.
  cloud,
};

/// Chang et al.'s three groups. The ranked swarm is cut at the golden section and each part is cut
/// again, which puts about 38% of it below `gold1` and 15% above `gold2`.
struct GoldenGroups {
  double best = 0.0;
  double gold1 = 0.0;
  double gold2 = 0.0;

  /// Reorders `values`, which must not be empty.
  static GoldenGroups of(std::vector<double>& values);
  /// 0.4 in the best group, 0.9 in the worst, and drawn from a cloud model between them.
  double beta(double value, Random& random) const;
};

/// Quantum-behaved particle swarm optimisation (Sun, Feng and Xu, 2004).
class Qpso final : public ContinuousSwarm {
 public:
  Qpso(Box box, SwarmOptions options, const Random& random, BetaRule rule = BetaRule::falling);

 private:
  void move(std::size_t index, Point& position) override;
  void on_improvement(std::size_t index) override;
  void on_iteration() override;
  double beta_for(const Particle& particle);

  BetaRule rule_;
  /// mbest is their quotient.
  Point sum_of_bests_;
  std::size_t bests_ = 0;
  std::vector<double> ranked_;
};

}  // namespace swarmsift
