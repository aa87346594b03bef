#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "swarms/bit_swarm.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

/// Positions in some list, such as a space's free groups, most promising first.
using Order = std::vector<std::uint32_t>;

/// The order of descending value. Ties keep their order.
Order order_by(const std::vector<double>& values);

/// Features that go in or out together.
struct FeatureGroup {
  Subset features;
  double cost = 1.0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, features, cost);
  }
};

/// The subsets that a search may propose: never empty, and never over the cap or the budget.
struct SubsetSpace {
  /// Each fits by itself. Costs are relative: a feature's mean cost is 1.
  std::vector<FeatureGroup> free;
  /// In every subset.
  Subset required;
  /// The required features count towards it.
  std::size_t max_size = SIZE_MAX;
  /// For the free groups.
  double budget = HUGE_VAL;
  /// Features that are allowed, but fit in no subset.
  Subset unaffordable;

  /// Each feature is a group of its own.
  static SubsetSpace of_width(std::size_t features);

  std::size_t width() const { return free.size(); }
  std::size_t fewest_bits() const { return required.empty() ? 1 : 0; }
  /// The most groups that fit together.
  std::size_t most_bits() const;
  BitSpace bits() const { return {width(), fewest_bits(), most_bits()}; }

  /// The first `count` of these positions among the free groups, passing over those that no longer
  /// fit.
  Order affordable(const Order& order, std::size_t count = SIZE_MAX) const;
  Order affordable(const Bits& bits) const;
  /// What a search charges for them, which is something even if they are free.
  double cost_of(const Order& groups) const;
  /// The required features with these groups', whether they fit or not.
  Subset features_of(const Order& groups) const;

  /// `bits` has one for each free group.
  Subset subset(const Bits& bits) const { return features_of(affordable(bits)); }
  Subset top_of(const Order& order, std::size_t count) const {
    return features_of(affordable(order, count));
  }
  /// Every allowed feature, whatever the limits.
  Subset all() const;
  /// The same space with only these groups, in this order.
  SubsetSpace part(const Order& groups) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, free, required, max_size, budget);
  }
};

struct Budget {
  /// Proposals, repeats included.
  std::size_t evaluations = 3000;
  /// Stop once so many proposals in a row were repeats. 0: never.
  std::size_t patience = 0;
};

struct Judged {
  Subset features;
  SubsetScore score;
};

using ScoredPosition = BitSwarm::Scored;

/// A higher fitness or, at equal fitness, a smaller subset.
bool is_fitter(const ScoredPosition& a, const ScoredPosition& b);

/// What all searches over subsets share: the budget, and an archive of the best of each size.
class SubsetSearch : public Search<Subset, SubsetScore> {
 public:
  std::optional<Proposal<Subset, SubsetScore>> ask() final;
  void tell(std::size_t ticket, const SubsetScore& score, Verdict verdict) final;
  /// The share of the budget that has been proposed: the papers' t/T.
  double progress() const final;

  /// By size. It is empty until the first score is told.
  const std::map<std::size_t, Judged>& archive() const { return archive_; }
  /// The archive, smallest first.
  std::vector<Judged> front() const;
  /// The value at every rise of the best fitness, then the last score told.
  std::vector<Milestone> convergence() const;
  /// The smallest archived subset whose fitness is within ε of the highest.
  const Judged& smallest_within(double epsilon) const;
  /// The method's own answer. The archive must not be empty.
  virtual Judged answer() const { return smallest_within(0.0); }

 protected:
  /// No two moves in flight may share a ticket.
  using Move = Proposal<Bits, SubsetScore>;

  SubsetSearch(SubsetSpace space, Budget budget) : space_(std::move(space)), budget_(budget) {}

  /// The next bits, which the space must allow, or none while the search waits.
  virtual std::optional<Move> next_move() = 0;
  virtual void learn(std::size_t ticket, const SubsetScore& score, Verdict verdict) = 0;

  const SubsetSpace& space() const { return space_; }

 private:
  SubsetSpace space_;
  Budget budget_;
  std::size_t proposed_ = 0;
  std::size_t scored_ = 0;
  std::size_t repeats_in_a_row_ = 0;
  std::unordered_set<std::uint64_t> seen_;
  std::unordered_map<std::size_t, Subset> in_flight_;
  std::map<std::size_t, Judged> archive_;
  std::vector<Milestone> rises_;
  double best_fitness_ = 0;
};

/// A swarm over bits, as a search over subsets. Its answer is the global best.
class SubsetSwarm : public SubsetSearch {
 public:
  SubsetSwarm(BitOptimizer method, const SubsetSpace& space, Budget budget,
              const BitSwarmOptions& options, const Random& random)
      : SubsetSwarm(space, budget,
                    make_bit_swarm(method, space.bits(), options, budget.evaluations, random)) {}
  SubsetSwarm(SubsetSpace space, Budget budget, BitSwarm swarm)
      : SubsetSearch(std::move(space), budget), swarm_(std::move(swarm)) {}

  Judged answer() const override;

 protected:
  std::optional<Move> next_move() override { return swarm_.ask_at(progress()); }
  void learn(std::size_t ticket, const SubsetScore& score, Verdict verdict) override {
    swarm_.tell(ticket, score, verdict);
  }
  BitSwarm& swarm() { return swarm_; }

 private:
  BitSwarm swarm_;
};

/// The modified discrete PSO of Unler and Murat (2010). The velocity has a third pull, toward the
/// best current particle. The features that a move draws are admitted one at a time, likeliest
/// first, each only if it raises the score. Every such trial counts as a proposal.
std::unique_ptr<SubsetSearch> mdpso(const SubsetSpace& space, Budget budget,
                                    const BitSwarmOptions& options, Random random);

/// The hybrid GA of Oh, Lee and Moon (2004): a steady-state GA whose every child gets a greedy add
/// step and a greedy remove step before it joins the population.
std::unique_ptr<SubsetSearch> hybrid_ga(const SubsetSpace& space, Budget budget,
                                        std::size_t population, double epsilon,
                                        const Random& random);

/// Sequential forward selection (SFS): add the feature that scores best, again and again. With any
/// patience in the budget, it ends at the first step that gains no more than ε.
std::unique_ptr<SubsetSearch> forward_selection(const SubsetSpace& space, Budget budget,
                                                double epsilon);

}  // namespace swarmsift
