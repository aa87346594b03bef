#pragma once

#include <vector>

#include "swarm/bit_search.hpp"
#include "swarm/qubits.hpp"

namespace swarmsift {

/// Han and Kim's quantum-inspired evolutionary algorithm, with global migration at every step.
/// After an observation that is worse than the best string, each qubit that disagreed with that
/// string turns towards it by 0.01π.
class Qea final : public BitSearch {
 public:
  Qea(BitSearchOptions options, const Random& random);

  const Qubits& qubits(std::size_t index) const { return individuals_[index]; }

 private:
  Bits next_bits(std::size_t index) override;

  std::vector<Qubits> individuals_;
};

}  // namespace swarmsift
