#include "swarm/qipso.hpp"

namespace swarmsift {

Qipso::Qipso(BitSearchOptions options, const Random& random)
    : BitSearch(std::move(options), random) {
  const std::vector<double>& start = this->options().start;
  particles_.assign(this->options().population, {Qubits(start), std::vector<double>(start.size())});
}

Bits Qipso::next_bits(std::size_t index) {
  constexpr double pull = 0.2;
  const double inertia = 0.9 - 0.5 * progress();
  const Bits& global = global_best().bits;
  const Bits& personal = personal_best(index).bits;
  auto& [qubits, turns] = particles_[index];
  for (std::size_t bit = 0; bit < turns.size(); ++bit) {
    const double to_global = Qubits::angle_of(global[bit]) - qubits.angle(bit);
    const double to_personal = Qubits::angle_of(personal[bit]) - qubits.angle(bit);
    const double r1 = random().uniform();
    const double r2 = random().uniform();
    turns[bit] = inertia * turns[bit] + pull * r1 * to_global + pull * r2 * to_personal;
    qubits.rotate(bit, turns[bit]);
  }
  return qubits.observe(random());
}

}  // namespace swarmsift
