#include "swarm/bit_ga.hpp"

namespace swarmsift {

const RatedBits& BitGa::random_member() {
  return personal_best(scored()[random().below(scored().size())]);
}

Bits BitGa::next_bits(std::size_t index) {
  const RatedBits& first = random_member();
  const RatedBits& second = random_member();
  const Bits& mate = (first.fitness >= second.fitness ? first : second).bits;
  Bits child = personal_best(index).bits;
  const double mutation = 1.0 / static_cast<double>(child.size());
  for (std::size_t bit = 0; bit < child.size(); ++bit) {
    if (random().chance(0.5)) child[bit] = mate[bit];
    if (random().chance(mutation)) child[bit] ^= 1U;
  }
  return child;
}

}  // namespace swarmsift
