#include "swarm/qubits.hpp"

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

}  // namespace swarmsift
