#pragma once

#include "swarms/binary_pso.hpp"
#include "swarms/subset_search.hpp"

namespace swarmsift {

/// Our AP-PSO. It keeps the paper's guides, ε-dominance and chaotic variable, and changes how a
/// particle moves: a velocity is the chance to flip a bit, not to set it, and mutation changes bits
/// in proportion to the subset's size. So a move costs as much on 10,000 features as on 10, and
/// subsets stay small where the published rule keeps drawing half of the table.
class RankedSwarm final : public SubsetSwarm {
 public:
  /// Half of the particles start on the top of `ranking`, and mutation favours it too.
  RankedSwarm(const SubsetSpace& space, Budget budget, const BitSwarmOptions& options,
              Order ranking, Random random);

  /// For each free feature, its share among the best fifth of all scored subsets plus its share
  /// among the best subsets of each size.
  std::vector<double> votes() const;

 private:
  struct Visit {
    Order bits;
    double fitness = 0.0;
  };

  void learn(std::size_t ticket, const SubsetScore& score, Verdict verdict) override;

  std::vector<Visit> visits_;
};

struct IslandSubset {
  std::uint32_t island = 0;
  Subset features;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, island, features);
  }
};

/// Swarms that share nothing, as one search. Each candidate names its swarm.
class Islands final : public Search<IslandSubset, SubsetScore> {
 public:
  explicit Islands(std::vector<RankedSwarm> swarms) : swarms_(std::move(swarms)) {}

  std::optional<Proposal<IslandSubset, SubsetScore>> ask() override;
  void tell(std::size_t ticket, const SubsetScore& score, Verdict verdict) override;
  double progress() const override;

  const std::vector<RankedSwarm>& swarms() const { return swarms_; }

 private:
  std::vector<RankedSwarm> swarms_;
  std::size_t turn_ = 0;
};

}  // namespace swarmsift
