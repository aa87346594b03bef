#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "swarm/subset_search.hpp"
#include "swarm/zaslavskii.hpp"
#include "swarmsift/flight.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {

struct BinarySwarmOptions {
  std::size_t particles = 30;
  Flight flight;
  /// The problem must judge by the same relation.
  Dominance dominance;
  bool mutate = true;
};

/// Kennedy and Eberhart's binary swarm, made asynchronous: a particle moves as soon as its own
/// score is in. With ε-dominance and chaotic mutation it is AP-PSO (Hu, 2017). With ε = 0, the
/// third clause and no mutation it is BPSO on accuracy.
class BinarySwarm : public SubsetSearch {
 public:
  BinarySwarm(SubsetSpace space, Budget budget, const BinarySwarmOptions& options, Random random);

  /// The global best.
  Judged answer() const override;

 protected:
  struct Particle {
    Bits position;
    std::vector<double> velocity;
    std::optional<ScoredPosition> best;
  };

  std::optional<Move> next_move() override;
  void learn(std::size_t ticket, const SubsetScore& score, Verdict verdict) override;

  /// Gives a particle its first position, or its next.
  virtual void place(Particle& particle, std::size_t index);
  virtual void fly(Particle& particle);

  void accelerate(Particle& particle);
  void mutate(Particle& particle);
  /// Sets each bit with probability 1/(1 + e^−v).
  void draw_position(Particle& particle);

  const BinarySwarmOptions& options() const { return options_; }
  Particle& particle_at(std::size_t index) { return particles_[index]; }
  const ScoredPosition& global_best() const { return global_best_.value(); }
  Random& random() { return random_; }
  double chaos() { return chaos_.next(); }

 private:
  bool accepts(Verdict verdict);

  BinarySwarmOptions options_;
  Random random_;
  Zaslavskii chaos_;
  std::vector<Particle> particles_;
  std::deque<std::size_t> ready_;
  std::optional<ScoredPosition> global_best_;
};

}  // namespace swarmsift
