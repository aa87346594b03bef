#pragma once

#include "swarms/population.hpp"
#include "swarmsift/optimizer.hpp"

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

/// A swarm that minimises over a box, by any of the methods. The box needs a dimension, and the
/// swarm a particle.
class RealSwarm final : public Population<Point, double> {
 public:
  RealSwarm(Optimizer method, Box box, const SwarmOptions& options, const Random& random);

  /// A value that is not a number counts as infinite.
  void tell(std::size_t index, const double& value, Verdict verdict) override;

  /// The swarm as it is now.
  Convergence convergence() const;
  /// One entry for each iteration, if the options ask for it.
  const std::vector<Convergence>& history() const { return history_; }

 private:
  double diversity() const;
  double variance() const;

  Box box_;
  bool keeps_history_;
  std::vector<Convergence> history_;
};

/// What the methods over a box share. A best position gives way only to a lower value.
class RealRule : public MoveRule<Point, double> {
 public:
  RealRule(Box box, const SwarmOptions& options) : box_(std::move(box)), starts_(options.starts) {}

  Point start(std::size_t index, Random& random) final;
  void move(const Swarm& swarm, std::size_t index, Point& position, double time,
            Random& random) final;
  bool improves(const double& value, const double& best, Verdict /*verdict*/,
                Random& /*random*/) final {
    return value < best;
  }
  bool leads(const double& value, const double& best, bool /*is_leader*/,
             Random& /*random*/) final {
    return value < best;
  }

 protected:
  /// The method's own move. The position is clamped to the box afterwards.
  virtual void fly(const Swarm& swarm, std::size_t index, Point& position, double time,
                   Random& random) = 0;
  const Box& box() const { return box_; }

 private:
  void clamp(Point& position) const;

  Box box_;
  std::vector<Point> starts_;
};

std::unique_ptr<RealRule> pso_rule(Box box, const SwarmOptions& options);
std::unique_ptr<RealRule> qpso_rule(Box box, const SwarmOptions& options);
std::unique_ptr<RealRule> cqpso_rule(Box box, const SwarmOptions& options);
std::unique_ptr<RealRule> seoa_rule(Box box, const SwarmOptions& options);

/// Chang et al.'s three groups. The ranked swarm is cut at the golden section and each part is cut
/// again, which puts about 38% of it below `gold1` and 15% above `gold2`.
struct GoldenGroups {
  double best = 0.0;
  double gold1 = 0.0;
  double gold2 = 0.0;

  /// Reorders `values`, which must not be empty.
  static GoldenGroups of(std::vector<double>& values);
  /// 0.4 in the best group, 0.9 in the worst, and drawn from a cloud model between them.
  double beta(double value, Random& random) const;
};

}  // namespace swarmsift
