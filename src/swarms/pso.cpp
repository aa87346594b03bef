#include "swarms/real_swarm.hpp"

namespace swarmsift {
namespace {

/// Particle swarm optimisation with a falling inertia weight (Shi and Eberhart, 1998). Particles
/// start at rest.
class Pso final : public RealRule {
 public:
  Pso(Box bounds, const SwarmOptions& options)
      : RealRule(std::move(bounds), options), velocities_(options.particles * box().size()) {}

 private:
  // v ← w·v + c1·r1·(pbest − x) + c2·r2·(gbest − x), with c1 = c2 = 2, w from 0.9 to 0.4, and |v|
  // at most half the box's width.
  void fly(const Swarm& swarm, std::size_t index, Point& position, double time,
           Random& random) override {
    const Point& personal = swarm.personal_best(index).position;
    const Point& global = swarm.global_best().position;
    const double inertia = 0.9 - 0.5 * time;
    for (std::size_t d = 0; d < position.size(); ++d) {
      const double r1 = random.uniform();
      const double r2 = random.uniform();
      const double pull = 2 * r1 * (personal[d] - position[d]) + 2 * r2 * (global[d] - position[d]);
      const double limit = box()[d].width() / 2;
      double& velocity = velocities_[index * position.size() + d];
      velocity = std::clamp(inertia * velocity + pull, -limit, limit);
      position[d] += velocity;
    }
  }

  /// Particle by particle.
  std::vector<double> velocities_;
};

}  // namespace

std::unique_ptr<RealRule> pso_rule(Box box, const SwarmOptions& options) {
  return std::make_unique<Pso>(std::move(box), options);
}

}  // namespace swarmsift
