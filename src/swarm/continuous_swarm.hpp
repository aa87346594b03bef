#pragma once

#include <cstddef>
#include <deque>
#include <limits>
#include <optional>
#include <vector>

#include "swarmsift/optimizer.hpp"
#include "swarmsift/random.hpp"
#include "swarmsift/search.hpp"

namespace swarmsift {

struct SwarmOptions {
  std::size_t particles = 30;
  /// The budget is particles × iterations evaluations, the starting positions included.
  std::size_t iterations = 100;
  /// Where the first particles start. The others start anywhere in the box.
  std::vector<Point> starts;
  bool keep_history = false;
  /// If set, the budget instead.
  std::optional<std::size_t> evaluations;

  std::size_t budget() const { return evaluations.value_or(particles * iterations); }
};

/// What all swarms over a box share. They minimise, and they are asynchronous: a particle moves as
/// soon as its own value is in. A best position gives way only to a lower value.
class ContinuousSwarm : public Search<Point, double> {
 public:
  std::optional<Proposal<Point, double>> ask() final;
  /// A value that is not a number counts as infinite.
  void tell(std::size_t ticket, const double& value, Verdict verdict) final;
  /// The share of the budget that has been proposed: the papers' t/T.
  double progress() const final;

  std::size_t evaluations() const { return told_; }
  /// The global best. There is one once `evaluations()` is above 0.
  const Point& best() const { return particles_[leader_].best; }
  double best_value() const { return particles_[leader_].best_value; }

  /// For an objective that changes during the run: what each personal best is worth now.
  void revalue(const std::vector<double>& best_values);

  /// The swarm as it is now.
  Convergence convergence() const;
  /// One entry for each iteration, if the options ask for it.
  const std::vector<Convergence>& history() const { return history_; }

 protected:
  struct Particle {
    Point position;
    /// The latest value. While the particle is out, that of its previous position.
    double value = std::numeric_limits<double>::infinity();
    /// Empty until the particle's first value is in.
    Point best;
    double best_value = std::numeric_limits<double>::infinity();

    bool scored() const { return !best.empty(); }
  };

  /// The box needs a dimension, and the swarm a particle.
  ContinuousSwarm(Box box, SwarmOptions options, const Random& random);

  /// Changes the position of a particle that has a value. It is clamped to the box afterwards.
  virtual void move(std::size_t index, Point& position) = 0;
  /// Called when a particle's position is about to replace its personal best.
  virtual void on_improvement(std::size_t /*index*/) {}
  /// Called each time as many values are in as there are particles.
  virtual void on_iteration() {}

  const Box& box() const { return box_; }
  const std::vector<Particle>& particles() const { return particles_; }
  Random& random() { return random_; }

 private:
  void place(std::size_t index, Point& position);
  double diversity() const;
  double variance() const;

  Box box_;
  SwarmOptions options_;
  Random random_;
  std::vector<Particle> particles_;
  std::deque<std::size_t> ready_;
  std::size_t leader_ = 0;
  std::size_t proposed_ = 0;
  std::size_t told_ = 0;
  std::vector<Convergence> history_;
};

}  // namespace swarmsift
