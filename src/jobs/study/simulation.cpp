#include "jobs/study/simulation.hpp"

#include <cmath>

#include "core/hash.hpp"
#include "runtime/thread_pool.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

/// Its messages are those of feature selection, and its scores are arbitrary.
struct SleepProblem {
  static constexpr std::string_view name = "simulated subset";
  using Candidate = std::pair<Subset, double>;
  using Score = SubsetScore;

  Dominance dominance;

  static Score evaluate(const Candidate& candidate, const Allowance& allowance) {
    const auto& [features, seconds] = candidate;
    sleep_unless_cancelled(seconds, allowance);
    const double value = static_cast<double>(hash_numbers(features)) * 0x1p-64;
    return {value, value, static_cast<std::uint32_t>(features.size())};
  }
  Verdict judge(const Score& score, const Score& rival) const {
    return dominance.judge(score, rival);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, dominance);
  }
};

class SleepingSearch final : public Search<SleepProblem::Candidate, SubsetScore> {
 public:
  SleepingSearch(SubsetSearch& search, const std::vector<double>& sleeps)
      : search_(search), sleeps_(sleeps) {}

  std::optional<Proposal<Candidate, Score>> ask() override {
    auto proposal = search_.ask();
    if (!proposal) return std::nullopt;
    return Proposal<Candidate, Score>{
        proposal->ticket, {std::move(proposal->candidate), sleeps_.at(asked_++)}, proposal->rival};
  }
  void tell(std::size_t ticket, const Score& score, Verdict verdict) override {
    search_.tell(ticket, score, verdict);
  }
  double progress() const override { return search_.progress(); }

 private:
  SubsetSearch& search_;
  const std::vector<double>& sleeps_;
  std::size_t asked_ = 0;
};

}  // namespace

// exp(N(−σ²/2, σ)) has mean 1.
std::vector<double> draw_sleeps(const Simulation& simulation, std::size_t count, Random random) {
  const double sigma = simulation.sigma;
  std::vector<double> sleeps(count);
  for (double& seconds : sleeps) {
    seconds = simulation.mean_seconds * std::exp(sigma * random.normal() - sigma * sigma / 2);
  }
  return sleeps;
}

bool run_on_sleeps(SubsetSearch& search, const std::vector<double>& sleeps,
                   const Runtime& runtime) {
  SleepingSearch sleeping(search, sleeps);
  return runtime.run(sleeping, SleepProblem{});
}

void add_study_problems(Problems& problems) { problems.add<SleepProblem>(); }

}  // namespace swarmsift
