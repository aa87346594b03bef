#pragma once

#include <vector>

#include "swarm/bit_search.hpp"
#include "swarm/qubits.hpp"

namespace swarmsift {

/// The quantum-inspired particle swarm (Zhu and Sun, 2017), whose particles are strings of qubits:
/// Δθ ← w·Δθ + c1·r·(θgbest − θ) + c2·r·(θpbest − θ), where a best string has the angles of its
/// collapsed qubits, w falls from 0.9 to 0.4, and c1 = c2 = 0.2.
class Qipso final : public BitSearch {
 public:
  Qipso(BitSearchOptions options, const Random& random);

  const Qubits& qubits(std::size_t index) const { return particles_[index].qubits; }

 private:
  struct Particle {
    Qubits qubits;
    std::vector<double> turns;
  };

  Bits next_bits(std::size_t index) override;

  std::vector<Particle> particles_;
};

}  // namespace swarmsift
