#pragma once

#include "swarm/bit_search.hpp"

namespace swarmsift {

/// A steady-state genetic algorithm. Each member is crossed uniformly with the winner of a
/// tournament of two, each of the child's L bits flips with probability 1/L, and the child takes
/// the member's place unless it is less fit.
class BitGa final : public BitSearch {
 public:
  BitGa(BitSearchOptions options, const Random& random) : BitSearch(std::move(options), random) {}

 private:
  Bits next_bits(std::size_t index) override;
  const RatedBits& random_member();
};

}  // namespace swarmsift
