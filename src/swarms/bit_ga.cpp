#include "swarms/bit_swarm.hpp"

namespace swarmsift {
namespace {

/// A steady-state genetic algorithm. Each member is crossed uniformly with the winner of a
/// tournament of two, each of the child's L bits flips with probability 1/L, and the child takes
/// the member's place unless it is less fit.
class BitGa final : public EvolutionaryRule {
 public:
  using EvolutionaryRule::EvolutionaryRule;

 private:
  Bits next_bits(const Swarm& swarm, std::size_t index, double /*time*/, Random& random) override {
    const auto& first = swarm.personal_best(members_[random.below(members_.size())]);
    const auto& second = swarm.personal_best(members_[random.below(members_.size())]);
    const Bits& mate = (first.score.fitness >= second.score.fitness ? first : second).position;
    Bits child = swarm.personal_best(index).position;
    const double mutation = 1.0 / static_cast<double>(child.size());
    for (std::size_t bit = 0; bit < child.size(); ++bit) {
      if (random.chance(0.5)) child[bit] = mate[bit];
      if (random.chance(mutation)) child[bit] ^= 1U;
    }
    return child;
  }

  void on_score(const Swarm& swarm, std::size_t index, bool /*improves*/) override {
    if (!swarm.particles()[index].best) members_.push_back(index);
  }

  /// Those that have a score.
  std::vector<std::size_t> members_;
};

}  // namespace

std::unique_ptr<BitRule> ga_rule(const BitSpace& space, const BitSwarmOptions& options) {
  return std::make_unique<BitGa>(space, options);
}

}  // namespace swarmsift
