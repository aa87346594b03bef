#include "swarm/pso.hpp"

#include <algorithm>
#include <utility>

namespace swarmsift {

Pso::Pso(Box box, SwarmOptions options, const Random& random)
    : ContinuousSwarm(std::move(box), std::move(options), random),
      velocities_(particles().size() * this->box().size()) {}

// v ← w·v + c1·r1·(pbest − x) + c2·r2·(gbest − x), with c1 = c2 = 2, w from 0.9 to 0.4, and |v| at
// most half the box's width.
void Pso::move(std::size_t index, Point& position) {
  const Point& personal = particles()[index].best;
  const Point& global = best();
  const double inertia = 0.9 - 0.5 * progress();
  for (std::size_t d = 0; d < position.size(); ++d) {
    const double r1 = random().uniform();
    const double r2 = random().uniform();
    const double pull = 2 * r1 * (personal[d] - position[d]) + 2 * r2 * (global[d] - position[d]);
    const double limit = box()[d].width() / 2;
    double& velocity = velocities_[index * position.size() + d];
    velocity = std::clamp(inertia * velocity + pull, -limit, limit);
    position[d] += velocity;
  }
}

}  // namespace swarmsift
