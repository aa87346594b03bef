#include <limits>

#include "swarms/round_search.hpp"

namespace swarmsift {
namespace {

class ForwardSelection final : public RoundSearch {
 public:
  ForwardSelection(SubsetSpace space, Budget budget, double epsilon)
      : RoundSearch(std::move(space), budget),
        epsilon_(epsilon),
        stops_early_(budget.patience > 0) {
    const Bits none(this->space().width());
    if (this->space().required.empty()) {
      begin_flips(none, 1);
    } else {
      begin_round({none});
    }
  }

  Judged answer() const override { return smallest_within(epsilon_); }

 private:
  void end_round() override {
    const ScoredPosition best = best_result();
    if (stops_early_ && best.score.fitness <= fitness_ + epsilon_) return;
    fitness_ = best.score.fitness;
    begin_flips(best.position, 1);
  }

  double epsilon_;
  bool stops_early_;
  double fitness_ = -std::numeric_limits<double>::infinity();
};

}  // namespace

std::unique_ptr<SubsetSearch> forward_selection(const SubsetSpace& space, Budget budget,
                                                double epsilon) {
  return std::make_unique<ForwardSelection>(space, budget, epsilon);
}

}  // namespace swarmsift
