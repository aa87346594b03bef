#pragma once

#include <cstdint>
#include <vector>

#include "swarm/ranked_swarm.hpp"

namespace swarmsift {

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
