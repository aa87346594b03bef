#include "swarms/real_swarm.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>

namespace swarmsift {
namespace {

std::unique_ptr<RealRule> rule_of(Optimizer method, const Box& box, const SwarmOptions& options) {
  switch (method) {
    case Optimizer::pso:
      return pso_rule(box, options);
    case Optimizer::qpso:
      return qpso_rule(box, options);
    case Optimizer::cqpso:
      return cqpso_rule(box, options);
    case Optimizer::seoa:
      return seoa_rule(box, options);
  }
  throw std::invalid_argument("unknown optimizer");
}

}  // namespace

RealSwarm::RealSwarm(Optimizer method, Box box, const SwarmOptions& options, const Random& random)
    : Population(rule_of(method, box, options), options.particles, options.budget(), random),
      box_(std::move(box)),
      keeps_history_(options.keep_history) {}

void RealSwarm::tell(std::size_t index, const double& value, Verdict verdict) {
  Population::tell(index, std::isnan(value) ? std::numeric_limits<double>::infinity() : value,
                   verdict);
  if (keeps_history_ && evaluations() % particles().size() == 0) history_.push_back(convergence());
}

Convergence RealSwarm::convergence() const {
  return {evaluations(), global_best().score, diversity(), variance()};
}

double RealSwarm::diversity() const {
  Point sum(box_.size());
  double count = 0;
  for (const Particle& particle : particles()) {
    if (!particle.best) continue;
    for (std::size_t d = 0; d < box_.size(); ++d) sum[d] += particle.position[d];
    ++count;
  }
  double distances = 0;
  for (const Particle& particle : particles()) {
    if (!particle.best) continue;
    double squares = 0;
    for (std::size_t d = 0; d < box_.size(); ++d) {
      squares += std::pow(particle.position[d] - sum[d] / count, 2);
    }
    distances += std::sqrt(squares);
  }
  double diagonal = 0;
  for (const Bounds& bounds : box_) diagonal = std::hypot(diagonal, bounds.width());
  return distances > 0 ? distances / count / diagonal : 0.0;
}

double RealSwarm::variance() const {
  std::vector<double> values;
  for (const Particle& particle : particles()) {
    if (particle.best && std::isfinite(particle.score)) values.push_back(particle.score);
  }
  double mean = 0;
  for (const double value : values) mean += value / static_cast<double>(values.size());
  double scale = 1;
  for (const double value : values) scale = std::max(scale, std::abs(value - mean));
  double squares = 0;
  for (const double value : values) squares += std::pow((value - mean) / scale, 2);
  return squares;
}

Point RealRule::start(std::size_t index, Random& random) {
  Point position = index < starts_.size() ? std::move(starts_[index]) : Point();
  for (std::size_t d = position.size(); d < box_.size(); ++d)
    position.push_back(random.uniform(box_[d].low, box_[d].high));
  clamp(position);
  return position;
}

void RealRule::move(const Swarm& swarm, std::size_t index, Point& position, double time,
                    Random& random) {
  fly(swarm, index, position, time, random);
  clamp(position);
}

void RealRule::clamp(Point& position) const {
  for (std::size_t d = 0; d < box_.size(); ++d) position[d] = box_[d].clamp(position[d]);
}

}  // namespace swarmsift
