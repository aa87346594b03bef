#include "swarm/qea.hpp"

namespace swarmsift {

Qea::Qea(BitSearchOptions options, const Random& random)
    : BitSearch(std::move(options), random),
      individuals_(this->options().population, Qubits(this->options().start)) {}

Bits Qea::next_bits(std::size_t index) {
  constexpr double step = 0.01 * std::numbers::pi;
  const RatedBits& observed = latest(index);
  const RatedBits& best = global_best();
  Qubits& qubits = individuals_[index];
  if (observed.fitness < best.fitness) {
    for (std::size_t bit = 0; bit < best.bits.size(); ++bit) {
      qubits.rotate(bit, step * (best.bits[bit] - observed.bits[bit]));
    }
  }
  return qubits.observe(random());
}

}  // namespace swarmsift
