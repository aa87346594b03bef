#include "jobs/fuzzy/tasks.hpp"

#include <numeric>

#include "jobs/fuzzy/grid.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace fuzzy {
namespace {

/// Sends each draft out again while it improves. A round is a task, so a stop loses little.
class PruningRounds final : public Search<Draft, Draft> {
 public:
  explicit PruningRounds(std::vector<Draft> starts)
      : drafts_(std::move(starts)), rounds_(drafts_.size()) {
    for (std::size_t index = 0; index < drafts_.size(); ++index) ready_.push_back(index);
  }

  std::optional<Proposal<Draft, Draft>> ask() override {
    if (ready_.empty()) return std::nullopt;
    const std::size_t index = ready_.front();
    ready_.pop_front();
    return Proposal<Draft, Draft>{index, drafts_[index], std::nullopt};
  }

  void tell(std::size_t ticket, const Draft& pruned, Verdict /*verdict*/) override {
    const bool improved = pruned.value < drafts_[ticket].value;
    if (improved) drafts_[ticket] = pruned;
    rounds_[ticket] = improved ? rounds_[ticket] + 1 : most_rounds;
    if (rounds_[ticket] < most_rounds) ready_.push_back(ticket);
  }

  double progress() const override {
    return std::accumulate(rounds_.begin(), rounds_.end(), 0.0) /
           static_cast<double>(most_rounds * rounds_.size());
  }

  // More terms are harder to read, so they must cut the cost by a quarter.
  const Draft& best() const {
    return *std::ranges::min_element(drafts_, {}, [](const Draft& draft) {
      return draft.most_terms > usual_terms ? draft.value / 0.75 : draft.value;
    });
  }

 private:
  static constexpr std::size_t most_rounds = 4;

  std::vector<Draft> drafts_;
  std::vector<std::size_t> rounds_;
  std::deque<std::size_t> ready_;
};

}  // namespace

std::vector<Discretisation> DiscretisationProblem::evaluate(const Subset& features,
                                                            const Allowance& allowance) const {
  std::vector<Discretisation> inputs;
  for (const std::uint32_t feature : features) {
    allowance.throw_if_cancelled();
    inputs.push_back(discretise(sample, feature, spacing));
  }
  return inputs;
}

std::vector<Discretisation> DiscretisationProblem::run(const Runtime& runtime) const {
  constexpr std::size_t features_per_task = 32;
  std::vector<Subset> blocks;
  for (const std::uint32_t feature : sample.table.all_features()) {
    if (feature % features_per_task == 0) blocks.emplace_back();
    blocks.back().push_back(feature);
  }
  std::vector<Discretisation> inputs;
  for (std::vector<Discretisation>& block : runtime.map(*this, blocks)) {
    std::ranges::move(block, std::back_inserter(inputs));
  }
  return inputs;
}

double GridProblem::evaluate(const Bits& bits, const Allowance& allowance) const {
  const Layout layout = code.decode(bits, evidence.inputs);
  const CellGrid grid(rows, layout, overlap, allowance);
  return grid.correct() - feature_weight * static_cast<double>(layout.size()) -
         rule_weight * static_cast<double>(grid.rule_count());
}

void GridProblem::run(BitStringSearch& search, const Runtime& runtime) const {
  runtime.run(search, *this);
}

Draft PruneProblem::run(std::vector<Draft> starts, const Runtime& runtime) const {
  PruningRounds rounds(std::move(starts));
  runtime.run(rounds, *this);
  return rounds.best();
}

void add_problems(Problems& problems) {
  problems.add<DiscretisationProblem>();
  problems.add<GridProblem>();
  problems.add<PruneProblem>();
}

}  // namespace fuzzy
}  // namespace swarmsift
