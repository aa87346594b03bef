#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "swarm/binary_swarm.hpp"

namespace swarmsift {

/// The modified discrete PSO of Unler and Murat (2010). The velocity has a third pull, toward the
/// best current particle. The features that a move draws are admitted one at a time, likeliest
/// first, each only if it raises the score. Every such trial counts as a proposal.
class Mdpso final : public BinarySwarm {
 public:
  Mdpso(SubsetSpace space, Budget budget, const BinarySwarmOptions& options, Random random);

  Judged answer() const override { return smallest_within(options().dominance.epsilon); }

 private:
  struct Admission {
    /// Least likely first.
    std::vector<std::size_t> candidates;
    Bits trial;
    std::optional<ScoredPosition> admitted;
  };

  std::optional<Move> next_move() override;
  void learn(std::size_t ticket, const SubsetScore& score, Verdict verdict) override;
  void fly(Particle& particle) override;
  Move next_trial(std::size_t index);

  std::vector<Admission> admissions_;
  std::deque<std::size_t> admitting_;
  /// Each particle's latest finished position.
  std::vector<std::optional<ScoredPosition>> current_;
};

}  // namespace swarmsift
