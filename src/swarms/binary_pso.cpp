#include "swarms/binary_pso.hpp"

#include <algorithm>

namespace swarmsift {

double Flight::clamp(double v) const { return std::clamp(v, -max_velocity, max_velocity); }

double Flight::velocity(double v, double time, double to_personal, double r1, double to_global,
                        double r2) const {
  const double inertia = first_inertia + (last_inertia - first_inertia) * time;
  return clamp(inertia * v + c1 * r1 * to_personal + c2 * r2 * to_global);
}

BinaryPso::BinaryPso(const BitSpace& space, const BitSwarmOptions& options, Mutation mutation,
                     Random& random)
    : space_(space),
      options_(options),
      mutation_(mutation),
      chaos_(random.uniform()),
      velocities_(options.particles) {}

Bits BinaryPso::start(std::size_t index, Random& random) {
  const double limit = options_.flight.max_velocity;
  velocities_[index].resize(space_.width);
  for (double& velocity : velocities_[index]) velocity = random.uniform(-limit, limit);
  return draw_position(index, random);
}

void BinaryPso::move(const Swarm& swarm, std::size_t index, Bits& bits, double time,
                     Random& random) {
  accelerate(swarm, index, time, random);
  if (mutation_ == Mutation::chaotic) mutate(velocities_[index], time, random);
  bits = draw_position(index, random);
}

bool BinaryPso::improves(const SubsetScore& score, const SubsetScore& best, Verdict verdict,
                         Random& random) {
  if (verdict == Verdict::none) verdict = options_.dominance.judge(score, best);
  return verdict == Verdict::ties ? random.chance(0.5) : verdict == Verdict::wins;
}

bool BinaryPso::leads(const SubsetScore& score, const SubsetScore& best, bool /*is_leader*/,
                      Random& random) {
  return improves(score, best, Verdict::none, random);
}

void BinaryPso::accelerate(const Swarm& swarm, std::size_t index, double time, Random& random) {
  const Bits& x = swarm.particles()[index].position;
  const Bits& personal = swarm.personal_best(index).position;
  const Bits& global = swarm.global_best().position;
  std::vector<double>& v = velocities_[index];
  for (std::size_t d = 0; d < x.size(); ++d) {
    const double r1 = random.uniform();
    const double r2 = random.uniform();
    v[d] = options_.flight.velocity(v[d], time, personal[d] - x[d], r1, global[d] - x[d], r2);
  }
}

// With s = (1 − t/T)², a particle mutates with probability s: one velocity moves by s · 2Vmax · y,
// where y is the chaotic variable.
void BinaryPso::mutate(std::vector<double>& velocity, double time, Random& random) {
  const double strength = (1 - time) * (1 - time);
  if (velocity.empty() || !random.chance(strength)) return;
  double& v = velocity[random.below(velocity.size())];
  v = options_.flight.clamp(v + strength * 2 * options_.flight.max_velocity * chaos_.next());
}

Bits BinaryPso::draw_position(std::size_t index, Random& random) const {
  std::vector<double> surplus(space_.width);
  Bits bits(space_.width);
  for (std::size_t d = 0; d < bits.size(); ++d) {
    surplus[d] = 1 / (1 + std::exp(-velocities_[index][d])) / (1 - random.uniform());
    bits[d] = surplus[d] > 1 ? 1 : 0;
  }
  space_.repair(bits, surplus);
  return bits;
}

}  // namespace swarmsift
