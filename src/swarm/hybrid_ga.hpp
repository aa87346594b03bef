#pragma once

#include <array>
#include <vector>

#include "swarm/round_search.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {

/// The hybrid GA of Oh, Lee and Moon (2004): a steady-state GA whose every child gets a greedy add
/// step and a greedy remove step before it joins the population.
class HybridGa final : public RoundSearch {
 public:
  HybridGa(SubsetSpace space, Budget budget, std::size_t population, double epsilon, Random random);

  Judged answer() const override { return smallest_within(epsilon_); }

 private:
  enum class Phase { founding, born, adding, removing };

  void end_round() override;
  Bits allowed(Bits bits);
  std::size_t pick_parent();
  void breed();
  void admit_child();

  double epsilon_;
  Random random_;
  Phase phase_ = Phase::founding;
  /// Fittest first.
  std::vector<ScoredPosition> population_;
  std::array<std::size_t, 2> parents_{};
  /// The fittest form of the child so far.
  ScoredPosition child_;
};

}  // namespace swarmsift
