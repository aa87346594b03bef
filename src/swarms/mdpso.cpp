#include <algorithm>

#include "swarms/binary_pso.hpp"
#include "swarms/subset_search.hpp"

namespace swarmsift {
namespace {

/// BPSO with a third pull, toward the best of the particles' current positions.
class MdpsoRule final : public BinaryPso {
 public:
  MdpsoRule(const BitSpace& space, const BitSwarmOptions& options, Random& random)
      : BinaryPso(space, options, Mutation::none, random), current_(options.particles) {}

 private:
  void move(const Swarm& swarm, std::size_t index, Bits& bits, double time,
            Random& random) override {
    constexpr double current_best_pull = 0.5;
    const ScoredPosition* leader = nullptr;
    for (const auto& other : current_) {
      if (other && (leader == nullptr || is_fitter(*other, *leader))) leader = &*other;
    }
    accelerate(swarm, index, time, random);
    std::vector<double>& v = velocity(index);
    for (std::size_t d = 0; d < v.size(); ++d) {
      const double pull = current_best_pull * random.uniform() * (leader->position[d] - bits[d]);
      v[d] = options().flight.clamp(v[d] + pull);
    }
    bits = draw_position(index, random);
  }

  void on_score(const Swarm& swarm, std::size_t index, bool /*improves*/) override {
    current_[index] = {swarm.particles()[index].position, swarm.particles()[index].score};
  }

  std::vector<std::optional<ScoredPosition>> current_;
};

class Mdpso final : public SubsetSwarm {
 public:
  /// `rule` is that of `swarm`.
  Mdpso(const SubsetSpace& space, Budget budget, BitSwarm swarm, const BinaryPso& rule,
        double epsilon)
      : SubsetSwarm(space, budget, std::move(swarm)),
        rule_(rule),
        epsilon_(epsilon),
        admissions_(this->swarm().particles().size()) {}

  Judged answer() const override { return smallest_within(epsilon_); }

 private:
  struct Admission {
    /// Least likely first.
    std::vector<std::size_t> candidates;
    Bits trial;
    std::optional<ScoredPosition> admitted;
  };

  Move next_trial(std::size_t index) {
    Admission& admission = admissions_[index];
    admission.trial = admission.admitted ? admission.admitted->position : Bits(space().width());
    if (!admission.candidates.empty()) {
      admission.trial[admission.candidates.back()] = 1;
      admission.candidates.pop_back();
    }
    return {index, admission.trial, std::nullopt};
  }

  std::optional<Move> next_move() override {
    if (!admitting_.empty()) {
      const std::size_t index = admitting_.front();
      admitting_.pop_front();
      return next_trial(index);
    }
    const std::optional<Move> drawn = SubsetSwarm::next_move();
    if (!drawn) return std::nullopt;
    Admission& admission = admissions_[drawn->ticket] = {};
    for (std::size_t d = 0; d < drawn->candidate.size(); ++d) {
      if (drawn->candidate[d] != 0) admission.candidates.push_back(d);
    }
    const std::vector<double>& velocity = rule_.velocity(drawn->ticket);
    std::stable_sort(admission.candidates.begin(), admission.candidates.end(),
                     [&](std::size_t a, std::size_t b) { return velocity[a] < velocity[b]; });
    return next_trial(drawn->ticket);
  }

  void learn(std::size_t ticket, const SubsetScore& score, Verdict /*verdict*/) override {
    Admission& admission = admissions_[ticket];
    if (!admission.admitted || score.fitness > admission.admitted->score.fitness) {
      admission.admitted = {admission.trial, score};
    }
    if (!admission.candidates.empty()) return admitting_.push_back(ticket);

    swarm().relocate(ticket, admission.admitted->position);
    swarm().tell(ticket, admission.admitted->score, Verdict::none);
  }

  const BinaryPso& rule_;
  double epsilon_;
  std::vector<Admission> admissions_;
  std::deque<std::size_t> admitting_;
};

}  // namespace

std::unique_ptr<SubsetSearch> mdpso(const SubsetSpace& space, Budget budget,
                                    const BitSwarmOptions& options, Random random) {
  auto rule = std::make_unique<MdpsoRule>(space.bits(), options, random);
  const BinaryPso& kept = *rule;
  return std::make_unique<Mdpso>(
      space, budget, BitSwarm(std::move(rule), options.particles, budget.evaluations, random), kept,
      options.dominance.epsilon);
}

}  // namespace swarmsift
