#include <algorithm>
#include <cmath>
#include <numbers>

#include "swarms/real_swarm.hpp"

namespace swarmsift {
namespace {

/// How QPSO sets β, the scale of a particle's jump.
enum class BetaRule : std::uint8_t {
  /// From 1.0 down to 0.5 over the run.
  falling,
  /// By the particle's rank, through `GoldenGroups`. This is CQPSO.
  cloud,
};

/// Quantum-behaved particle swarm optimisation (Sun, Feng and Xu, 2004).
class Qpso final : public RealRule {
 public:
  Qpso(Box bounds, const SwarmOptions& options, BetaRule rule)
      : RealRule(std::move(bounds), options), rule_(rule), sum_of_bests_(box().size()) {}

 private:
  // x = P ± β·|mbest − x|·ln(1/u), with the attractor P = (φ1·pbest + φ2·gbest)/(φ1 + φ2).
  void fly(const Swarm& swarm, std::size_t index, Point& position, double time,
           Random& random) override {
    const Point& personal = swarm.personal_best(index).position;
    const Point& global = swarm.global_best().position;
    const double beta =
        rule_ == BetaRule::falling ? 1.0 - 0.5 * time : cloud_beta(swarm, index, random);
    const double share = 1 / static_cast<double>(bests_);
    for (std::size_t d = 0; d < position.size(); ++d) {
      const double phi1 = 1 - random.uniform();
      const double phi2 = 1 - random.uniform();
      const double attractor = (phi1 * personal[d] + phi2 * global[d]) / (phi1 + phi2);
      const double reach = beta * std::abs(share * sum_of_bests_[d] - position[d]);
      const double sign = random.sign();
      position[d] = attractor + sign * reach * random.exponential();
    }
  }

  double cloud_beta(const Swarm& swarm, std::size_t index, Random& random) {
    ranked_.clear();
    for (const auto& other : swarm.particles()) {
      if (other.best) ranked_.push_back(other.score);
    }
    return GoldenGroups::of(ranked_).beta(swarm.particles()[index].score, random);
  }

  void on_score(const Swarm& swarm, std::size_t index, bool improves) override {
    if (!improves) return;
    const auto& particle = swarm.particles()[index];
    if (!particle.best) ++bests_;
    for (std::size_t d = 0; d < sum_of_bests_.size(); ++d)
      sum_of_bests_[d] += particle.position[d] - (particle.best ? particle.best->position[d] : 0.0);
  }

  // A running sum keeps the rounding errors of its largest terms, which would stop the swarm from
  // closing in further than 1e-16 of the box.
  void on_iteration(const Swarm& swarm) override {
    std::ranges::fill(sum_of_bests_, 0.0);
    for (const auto& particle : swarm.particles()) {
      for (std::size_t d = 0; particle.best && d < box().size(); ++d)
        sum_of_bests_[d] += particle.best->position[d];
    }
  }

  BetaRule rule_;
  /// mbest is their quotient.
  Point sum_of_bests_;
  std::size_t bests_ = 0;
  std::vector<double> ranked_;
};

}  // namespace

GoldenGroups GoldenGroups::of(std::vector<double>& values) {
  constexpr double section = std::numbers::phi - 1;
  const auto at = [&](double share) {
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
  };
  std::sort(values.begin(), values.end());
  return {values.front(), at(section * section), at(section + (1 - section) * section)};
}

// Ex = best, En = (gold1 − best)/2, He = En/2, En′ ~ N(En, He), and
// β = 0.9 − 0.5·exp(−(f − Ex)²/(2·En′²)).
double GoldenGroups::beta(double value, Random& random) const {
  if (value < gold1 || value == best) return 0.4;
  if (value > gold2 || std::isinf(value)) return 0.9;
  const double entropy = (gold1 - best) / 2;
  const double drawn = random.normal(entropy, entropy / 2);
  if (drawn == 0) return 0.9;
  const double distance = (value - best) / drawn;
  return 0.9 - 0.5 * std::exp(-distance * distance / 2);
}

std::unique_ptr<RealRule> qpso_rule(Box box, const SwarmOptions& options) {
  return std::make_unique<Qpso>(std::move(box), options, BetaRule::falling);
}

std::unique_ptr<RealRule> cqpso_rule(Box box, const SwarmOptions& options) {
  return std::make_unique<Qpso>(std::move(box), options, BetaRule::cloud);
}

}  // namespace swarmsift
