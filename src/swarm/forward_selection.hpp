#pragma once

#include "swarm/round_search.hpp"

namespace swarmsift {

/// Sequential forward selection (SFS): add the feature that scores best, again and again.
class ForwardSelection final : public RoundSearch {
 public:
  /// With any patience in the budget, it ends at the first step that gains no more than ε.
  ForwardSelection(SubsetSpace space, Budget budget, double epsilon);

  Judged answer() const override { return smallest_within(epsilon_); }

 private:
  void end_round() override;

  double epsilon_;
  bool stops_early_;
  double merit_ = -1.0;
};

}  // namespace swarmsift
