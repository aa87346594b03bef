#include "swarm/qpso.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace swarmsift {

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

Qpso::Qpso(Box box, SwarmOptions options, const Random& random, BetaRule rule)
    : ContinuousSwarm(std::move(box), std::move(options), random),
      rule_(rule),
      sum_of_bests_(this->box().size()) {}

// x = P ± β·|mbest − x|·ln(1/u), with the attractor P = (φ1·pbest + φ2·gbest)/(φ1 + φ2).
void Qpso::move(std::size_t index, Point& position) {
  const Point& personal = particles()[index].best;
  const Point& global = best();
  const double beta = beta_for(particles()[index]);
  const double share = 1 / static_cast<double>(bests_);
  for (std::size_t d = 0; d < position.size(); ++d) {
    const double phi1 = 1 - random().uniform();
    const double phi2 = 1 - random().uniform();
    const double attractor = (phi1 * personal[d] + phi2 * global[d]) / (phi1 + phi2);
    const double reach = beta * std::abs(share * sum_of_bests_[d] - position[d]);
    const double sign = random().sign();
    position[d] = attractor + sign * reach * random().exponential();
  }
}

double Qpso::beta_for(const Particle& particle) {
  if (rule_ == BetaRule::falling) return 1.0 - 0.5 * progress();
  ranked_.clear();
  for (const Particle& other : particles()) {
    if (other.scored()) ranked_.push_back(other.value);
  }
  return GoldenGroups::of(ranked_).beta(particle.value, random());
}

void Qpso::on_improvement(std::size_t index) {
  const Particle& particle = particles()[index];
  if (!particle.scored()) ++bests_;
  for (std::size_t d = 0; d < sum_of_bests_.size(); ++d) {
    sum_of_bests_[d] += particle.position[d] - (particle.scored() ? particle.best[d] : 0.0);
  }
}

// A running sum keeps the rounding errors of its largest terms, which would stop the swarm from
// closing in further than 1e-16 of the box.
void Qpso::on_iteration() {
  std::fill(sum_of_bests_.begin(), sum_of_bests_.end(), 0.0);
  for (const Particle& particle : particles()) {
    for (std::size_t d = 0; d < particle.best.size(); ++d) sum_of_bests_[d] += particle.best[d];
  }
}

}  // namespace swarmsift
