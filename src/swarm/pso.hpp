#pragma once

#include <vector>

#include "swarm/continuous_swarm.hpp"

namespace swarmsift {

/// Particle swarm optimisation with a falling inertia weight (Shi and Eberhart, 1998). Particles
/// start at rest.
class Pso final : public ContinuousSwarm {
 public:
  Pso(Box box, SwarmOptions options, const Random& random);

 private:
  void move(std::size_t index, Point& position) override;

  /// Particle by particle.
  std::vector<double> velocities_;
};

}  // namespace swarmsift
