#pragma once

#include <numbers>

#include "swarms/bit_swarm.hpp"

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

/// The quantum-inspired particle swarm (Zhu and Sun, 2017), whose particles are strings of qubits:
/// Δθ ← w·Δθ + c1·r·(θgbest − θ) + c2·r·(θpbest − θ), where a best string has the angles of its
/// collapsed qubits, w falls from 0.9 to 0.4, and c1 = c2 = 0.2.
class Qipso final : public EvolutionaryRule {
 public:
  Qipso(const BitSpace& space, const BitSwarmOptions& options);

  const Qubits& qubits(std::size_t index) const { return particles_[index].qubits; }

 private:
  struct Particle {
    Qubits qubits;
    std::vector<double> turns;
  };

  Bits next_bits(const Swarm& swarm, std::size_t index, double time, Random& random) override;

  std::vector<Particle> particles_;
};

/// Han and Kim's quantum-inspired evolutionary algorithm, with global migration at every step.
/// After an observation that is worse than the best string, each qubit that disagreed with that
/// string turns towards it by 0.01π.
class Qea final : public EvolutionaryRule {
 public:
  Qea(const BitSpace& space, const BitSwarmOptions& options);

  const Qubits& qubits(std::size_t index) const { return individuals_[index]; }

 private:
  Bits next_bits(const Swarm& swarm, std::size_t index, double time, Random& random) override;

  std::vector<Qubits> individuals_;
};

}  // namespace swarmsift
