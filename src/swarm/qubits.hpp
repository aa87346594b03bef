#pragma once

#include <numbers>
#include <vector>

#include "swarm/subset_space.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {

/// A string of qubits. Each is an angle θ, and is observed as 1 with probability sin²θ.
class Qubits {
 public:
  /// The angle of a qubit that has collapsed to a bit.
  static double angle_of(std::uint8_t bit) { return bit * std::numbers::pi / 2; }

  explicit Qubits(const std::vector<double>& chances);

  double angle(std::size_t bit) const { return angles_[bit]; }
  /// The rotation gate. It stops short of certainty, so that a settled string still changes by
  /// about one bit when it is observed.
  void rotate(std::size_t bit, double by);
  Bits observe(Random& random) const;

 private:
  std::vector<double> angles_;
  double margin_;
};

}  // namespace swarmsift
