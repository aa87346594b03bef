#include "swarm/forward_selection.hpp"

namespace swarmsift {

ForwardSelection::ForwardSelection(SubsetSpace space, Budget budget, double epsilon)
    : RoundSearch(std::move(space), budget), epsilon_(epsilon), stops_early_(budget.patience > 0) {
  const Bits none(this->space().width());
  if (this->space().required.empty()) {
    begin_flips(none, 1);
  } else {
    begin_round({none});
  }
}

void ForwardSelection::end_round() {
  const ScoredPosition best = best_result();
  if (stops_early_ && best.score.merit <= merit_ + epsilon_) return;
  merit_ = best.score.merit;
  begin_flips(best.bits, 1);
}

}  // namespace swarmsift
