#include "swarms/quantum.hpp"

#include <algorithm>
#include <cmath>

namespace swarmsift {
namespace {

double angle_with_chance(double chance) { return std::asin(std::sqrt(chance)); }

}  // namespace

Qubits::Qubits(const std::vector<double>& chances)
    : margin_(angle_with_chance(std::min(0.25, 1.0 / static_cast<double>(chances.size())))) {
  angles_.reserve(chances.size());
  for (const double chance : chances) angles_.push_back(angle_with_chance(chance));
}

void Qubits::rotate(std::size_t bit, double by) {
  angles_[bit] = std::clamp(angles_[bit] + by, margin_, angle_of(1) - margin_);
}

Bits Qubits::observe(Random& random) const {
  Bits bits(angles_.size());
  for (std::size_t bit = 0; bit < bits.size(); ++bit) {
    const double amplitude = std::sin(angles_[bit]);
    bits[bit] = random.chance(amplitude * amplitude) ? 1 : 0;
  }
  return bits;
}

Qipso::Qipso(const BitSpace& space, const BitSwarmOptions& options)
    : EvolutionaryRule(space, options),
      particles_(options.particles, {Qubits(start_chances()), std::vector<double>(space.width)}) {}

Bits Qipso::next_bits(const Swarm& swarm, std::size_t index, double time, Random& random) {
  constexpr double pull = 0.2;
  const double inertia = 0.9 - 0.5 * time;
  const Bits& global = swarm.global_best().position;
  const Bits& personal = swarm.personal_best(index).position;
  auto& [qubits, turns] = particles_[index];
  for (std::size_t bit = 0; bit < turns.size(); ++bit) {
    const double to_global = Qubits::angle_of(global[bit]) - qubits.angle(bit);
    const double to_personal = Qubits::angle_of(personal[bit]) - qubits.angle(bit);
    const double r1 = random.uniform();
    const double r2 = random.uniform();
    turns[bit] = inertia * turns[bit] + pull * r1 * to_global + pull * r2 * to_personal;
    qubits.rotate(bit, turns[bit]);
  }
  return qubits.observe(random);
}

Qea::Qea(const BitSpace& space, const BitSwarmOptions& options)
    : EvolutionaryRule(space, options), individuals_(options.particles, Qubits(start_chances())) {}

Bits Qea::next_bits(const Swarm& swarm, std::size_t index, double /*time*/, Random& random) {
  constexpr double step = 0.01 * std::numbers::pi;
  const auto& observed = swarm.particles()[index];
  const auto& best = swarm.global_best();
  Qubits& qubits = individuals_[index];
  if (observed.score.fitness < best.score.fitness) {
    for (std::size_t bit = 0; bit < best.position.size(); ++bit)
      qubits.rotate(bit, step * (best.position[bit] - observed.position[bit]));
  }
  return qubits.observe(random);
}

}  // namespace swarmsift
