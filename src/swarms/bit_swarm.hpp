#pragma once

#include <cstdint>

#include "swarms/population.hpp"
#include "swarmsift/fields.hpp"
#include "swarmsift/optimizer.hpp"

namespace swarmsift {

using Bits = std::vector<std::uint8_t>;

std::size_t count_bits(const Bits& bits);

/// The strings that a search may propose, by how many of their bits are set.
struct BitSpace {
  std::size_t width = 0;
  /// 0 or 1.
  std::size_t fewest = 0;
  std::size_t most = SIZE_MAX;

  /// Clears the set bits of lowest priority, or sets the one of highest, until the bits are
  /// allowed.
  void repair(Bits& bits, const std::vector<double>& priority) const;
};

struct SubsetScore {
  /// What the user asked to measure.
  double value = 0.0;
  /// What the search ranks by: the value, or a smoother stand-in for it.
  double fitness = 0.0;
  std::uint32_t size = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, value, fitness, size);
  }
};

/// ε-dominance (Hu, 2017). The relation is not transitive, so never sort with it.
struct Dominance {
  double epsilon = 0.01;
  /// The third clause, ours: the larger subset wins if it is more than ε better. As published it
  /// can never win, so the guides only shrink and accuracy leaks away.
  bool larger_may_win = false;

  /// `ties` only for equal size and fitness. A pair that the relation leaves open `loses`.
  Verdict judge(const SubsetScore& challenger, const SubsetScore& rival) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, epsilon, larger_may_win);
  }
};

struct BitSwarmOptions {
  std::size_t particles = 30;
  Flight flight;
  /// The problem must judge by the same relation.
  Dominance dominance;
  /// For each bit, the chance that it starts as 1, in the methods that have no velocity. Empty: a
  /// half.
  std::vector<double> start;
};

/// A swarm that maximises a fitness over strings of bits.
using BitSwarm = Population<Bits, SubsetScore>;
using BitRule = MoveRule<Bits, SubsetScore>;

/// The relation that a method was published with: ε-dominance for AP-PSO, else the higher fitness.
Dominance dominance_of(BitOptimizer method, std::optional<double> epsilon);

BitSwarm make_bit_swarm(BitOptimizer method, const BitSpace& space, const BitSwarmOptions& options,
                        std::size_t budget, Random random);

/// What the evolutionary methods share. A string takes its parent's place unless it is less fit.
class EvolutionaryRule : public BitRule {
 public:
  EvolutionaryRule(const BitSpace& space, const BitSwarmOptions& options);

  Bits start(std::size_t index, Random& random) final;
  void move(const Swarm& swarm, std::size_t index, Bits& bits, double time, Random& random) final;
  bool improves(const SubsetScore& score, const SubsetScore& best, Verdict /*verdict*/,
                Random& /*random*/) final {
    return score.fitness >= best.fitness;
  }
  bool leads(const SubsetScore& score, const SubsetScore& best, bool is_leader,
             Random& /*random*/) final {
    return is_leader || score.fitness > best.fitness;
  }

 protected:
  /// The method's own move. Random bits are changed afterwards if the space does not allow it.
  virtual Bits next_bits(const Swarm& swarm, std::size_t index, double time, Random& random) = 0;
  const std::vector<double>& start_chances() const { return chances_; }

 private:
  Bits allowed(Bits bits, Random& random) const;

  BitSpace space_;
  std::vector<double> chances_;
};

std::unique_ptr<BitRule> ga_rule(const BitSpace& space, const BitSwarmOptions& options);

/// A swarm over strings that are not subsets: any string is allowed, and its score is one number.
class BitStringSearch final : public Search<Bits, double> {
 public:
  /// `start` has each bit's chance to start as 1.
  BitStringSearch(BitOptimizer method, const std::vector<double>& start, std::size_t particles,
                  std::size_t budget, const Random& random);

  std::optional<Proposal<Bits, double>> ask() override;
  void tell(std::size_t ticket, const double& fitness, Verdict verdict) override;
  double progress() const override { return swarm_.progress(); }

  /// Each particle's best string, the fittest first. It is empty until a score is told.
  std::vector<Bits> ranking() const;

 private:
  BitSwarm swarm_;
  /// In the order of their first scores.
  std::vector<std::size_t> scored_;
};

}  // namespace swarmsift
