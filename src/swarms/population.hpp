#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "swarmsift/random.hpp"
#include "swarmsift/search.hpp"

namespace swarmsift {

template <class Position, class Score>
class Population;

/// All that one method differs in from another: where a particle starts, how it moves, and which
/// of two positions is better. `time` is the share of the budget that is spent, the papers' t/T.
template <class Position, class Score>
class MoveRule {
 public:
  using Swarm = Population<Position, Score>;

  virtual ~MoveRule() = default;

  virtual Position start(std::size_t index, Random& random) = 0;
  /// Changes the position of a particle that has a score.
  virtual void move(const Swarm& swarm, std::size_t index, Position& position, double time,
                    Random& random) = 0;
  /// Whether a particle's new score replaces its personal best. It is not asked of the first.
  virtual bool improves(const Score& score, const Score& personal_best, Verdict verdict,
                        Random& random) = 0;
  /// Whether a new personal best replaces the global best, which may be the same particle's.
  virtual bool leads(const Score& score, const Score& global_best, bool is_leader,
                     Random& random) = 0;
  /// Whether a proposal takes the personal best along, for the worker to give the verdict.
  virtual bool has_rivals() const { return false; }
  /// Called with each score, before it changes the bests.
  virtual void on_score(const Swarm& /*swarm*/, std::size_t /*index*/, bool /*improves*/) {}
  /// Called each time as many scores are in as there are particles.
  virtual void on_iteration(const Swarm& /*swarm*/) {}
};

/// The one asynchronous swarm: a particle moves as soon as its own score is in.
template <class Position, class Score>
class Population : public Search<Position, Score> {
 public:
  struct Scored {
    Position position;
    Score score{};
  };

  struct Particle {
    Position position;
    /// The latest. While the particle is out, that of its previous position.
    Score score{};
    /// Unset until the first score is in.
    std::optional<Scored> best;
  };

  /// The budget counts proposals, repeats and starting positions included.
  Population(std::unique_ptr<MoveRule<Position, Score>> rule, std::size_t particles,
             std::size_t budget, const Random& random)
      : rule_(std::move(rule)), random_(random), particles_(particles), budget_(budget) {
    for (std::size_t index = 0; index < particles; ++index) ready_.push_back(index);
  }

  std::optional<Proposal<Position, Score>> ask() final { return ask_at(progress()); }

  /// For a search whose time is more than the swarm's own moves.
  std::optional<Proposal<Position, Score>> ask_at(double time) {
    if (ready_.empty() || proposed_ >= budget_) return std::nullopt;
    const std::size_t index = ready_.front();
    ready_.pop_front();
    ++proposed_;
    Particle& particle = particles_[index];
    std::optional<Score> rival;
    if (particle.best) {
      if (rule_->has_rivals()) rival = particle.best->score;
      rule_->move(*this, index, particle.position, time, random_);
    } else {
      particle.position = rule_->start(index, random_);
    }
    return Proposal<Position, Score>{index, particle.position, rival};
  }

  void tell(std::size_t index, const Score& score, Verdict verdict) override {
    Particle& particle = particles_[index];
    particle.score = score;
    const bool improves =
        !particle.best || rule_->improves(score, particle.best->score, verdict, random_);
    rule_->on_score(*this, index, improves);
    if (improves) {
      particle.best = {particle.position, score};
      offer_lead(index);
    }
    ready_.push_back(index);
    if (++told_ % particles_.size() == 0) rule_->on_iteration(*this);
  }

  double progress() const final {
    return static_cast<double>(proposed_) / static_cast<double>(budget_);
  }

  /// Puts a particle that is out where a local search has taken it.
  void relocate(std::size_t index, Position position) {
    particles_[index].position = std::move(position);
  }

  /// For an objective that changes during the run: what each personal best is worth now.
  void rescore(const std::vector<Score>& scores) {
    for (std::size_t index = 0; index < particles_.size(); ++index) {
      if (particles_[index].best) particles_[index].best->score = scores[index];
    }
    if (best_) best_->score = scores[leader_];
    for (std::size_t index = 0; index < particles_.size(); ++index) {
      if (particles_[index].best) offer_lead(index);
    }
  }

  std::size_t evaluations() const { return told_; }
  const std::vector<Particle>& particles() const { return particles_; }
  const Scored& personal_best(std::size_t index) const { return particles_[index].best.value(); }
  /// There is one once `evaluations()` is above 0.
  const Scored& global_best() const { return best_.value(); }

 private:
  void offer_lead(std::size_t index) {
    const Scored& own = personal_best(index);
    if (best_ && !rule_->leads(own.score, best_->score, index == leader_, random_)) return;
    best_ = own;
    leader_ = index;
  }

  std::unique_ptr<MoveRule<Position, Score>> rule_;
  Random random_;
  std::vector<Particle> particles_;
  std::deque<std::size_t> ready_;
  std::optional<Scored> best_;
  std::size_t leader_ = 0;
  std::size_t budget_;
  std::size_t proposed_ = 0;
  std::size_t told_ = 0;
};

}  // namespace swarmsift
