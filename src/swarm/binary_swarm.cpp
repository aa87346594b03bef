#include "swarm/binary_swarm.hpp"

#include <algorithm>
#include <cmath>

namespace swarmsift {

double Flight::clamp(double v) const { return std::clamp(v, -max_velocity, max_velocity); }

double Flight::velocity(double v, double time, int to_personal, double r1, int to_global,
                        double r2) const {
  const double inertia = first_inertia + (last_inertia - first_inertia) * time;
  return clamp(inertia * v + c1 * r1 * to_personal + c2 * r2 * to_global);
}

BinarySwarm::BinarySwarm(SubsetSpace space, Budget budget, const BinarySwarmOptions& options,
                         Random random)
    : SubsetSearch(std::move(space), budget),
      options_(options),
      random_(random),
      chaos_(random_.uniform()),
      particles_(options.particles) {
  for (std::size_t index = 0; index < particles_.size(); ++index) ready_.push_back(index);
}

std::optional<SubsetSearch::Move> BinarySwarm::next_move() {
  if (ready_.empty()) return std::nullopt;
  const std::size_t index = ready_.front();
  ready_.pop_front();
  Particle& particle = particles_[index];
  if (!particle.best) {
    place(particle, index);
    return Move{index, particle.position, std::nullopt};
  }
  const SubsetScore rival = particle.best->score;
  fly(particle);
  return Move{index, particle.position, rival};
}

void BinarySwarm::learn(std::size_t ticket, const SubsetScore& score, Verdict verdict) {
  Particle& particle = particles_[ticket];
  if (accepts(verdict)) {
    particle.best = {particle.position, score};
    if (!global_best_ || accepts(options_.dominance.judge(score, global_best_->score))) {
      global_best_ = particle.best;
    }
  }
  ready_.push_back(ticket);
}

bool BinarySwarm::accepts(Verdict verdict) {
  return verdict == Verdict::ties ? random_.chance(0.5) : verdict != Verdict::loses;
}

Judged BinarySwarm::answer() const {
  return {space().subset(global_best().bits), global_best().score};
}

void BinarySwarm::place(Particle& particle, std::size_t /*index*/) {
  const double limit = options_.flight.max_velocity;
  particle.velocity.resize(space().width());
  for (double& velocity : particle.velocity) velocity = random_.uniform(-limit, limit);
  draw_position(particle);
}

void BinarySwarm::fly(Particle& particle) {
  accelerate(particle);
  if (options_.mutate) mutate(particle);
  draw_position(particle);
}

void BinarySwarm::accelerate(Particle& particle) {
  const Bits& personal = particle.best.value().bits;
  const Bits& global = global_best().bits;
  const double time = progress();
  for (std::size_t d = 0; d < personal.size(); ++d) {
    const int x = particle.position[d];
    const double r1 = random_.uniform();
    const double r2 = random_.uniform();
    particle.velocity[d] = options_.flight.velocity(particle.velocity[d], time, personal[d] - x, r1,
                                                    global[d] - x, r2);
  }
}

// With s = (1 − t/T)², a particle mutates with probability s: one velocity moves by s · 2Vmax · y,
// where y is the chaotic variable.
void BinarySwarm::mutate(Particle& particle) {
  const double strength = (1 - progress()) * (1 - progress());
  if (particle.velocity.empty() || !random_.chance(strength)) return;
  double& velocity = particle.velocity[random_.below(particle.velocity.size())];
  velocity =
      options_.flight.clamp(velocity + strength * 2 * options_.flight.max_velocity * chaos());
}

void BinarySwarm::draw_position(Particle& particle) {
  std::vector<double> surplus(particle.velocity.size());
  particle.position.resize(surplus.size());
  for (std::size_t d = 0; d < surplus.size(); ++d) {
    surplus[d] = 1 / (1 + std::exp(-particle.velocity[d])) / (1 - random_.uniform());
    particle.position[d] = surplus[d] > 1 ? 1 : 0;
  }
  space().repair(particle.position, surplus);
}

}  // namespace swarmsift
