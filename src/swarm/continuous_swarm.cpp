#include "swarm/continuous_swarm.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace swarmsift {

ContinuousSwarm::ContinuousSwarm(Box box, SwarmOptions options, const Random& random)
    : box_(std::move(box)),
      options_(std::move(options)),
      random_(random),
      particles_(options_.particles) {
  for (std::size_t index = 0; index < particles_.size(); ++index) ready_.push_back(index);
}

std::optional<Proposal<Point, double>> ContinuousSwarm::ask() {
  if (ready_.empty() || proposed_ >= options_.budget()) return std::nullopt;
  const std::size_t index = ready_.front();
  ready_.pop_front();
  Point& position = particles_[index].position;
  if (particles_[index].scored()) {
    move(index, position);
  } else {
    place(index, position);
  }
  for (std::size_t d = 0; d < box_.size(); ++d) position[d] = box_[d].clamp(position[d]);
  ++proposed_;
  return Proposal<Point, double>{index, position, std::nullopt};
}

void ContinuousSwarm::tell(std::size_t ticket, const double& value, Verdict /*verdict*/) {
  Particle& particle = particles_[ticket];
  particle.value = std::isnan(value) ? std::numeric_limits<double>::infinity() : value;
  if (told_ == 0 || particle.value < best_value()) leader_ = ticket;
  if (!particle.scored() || particle.value < particle.best_value) {
    on_improvement(ticket);
    particle.best = particle.position;
    particle.best_value = particle.value;
  }
  ready_.push_back(ticket);
  if (++told_ % particles_.size() != 0) return;
  on_iteration();
  if (options_.keep_history) history_.push_back(convergence());
}

double ContinuousSwarm::progress() const {
  return static_cast<double>(proposed_) / static_cast<double>(options_.budget());
}

void ContinuousSwarm::revalue(const std::vector<double>& best_values) {
  for (std::size_t index = 0; index < particles_.size(); ++index) {
    if (particles_[index].scored()) particles_[index].best_value = best_values[index];
  }
  for (std::size_t index = 0; index < particles_.size(); ++index) {
    if (particles_[index].best_value < best_value()) leader_ = index;
  }
}

Convergence ContinuousSwarm::convergence() const {
  return {told_, best_value(), diversity(), variance()};
}

void ContinuousSwarm::place(std::size_t index, Point& position) {
  if (index < options_.starts.size()) {
    position = std::move(options_.starts[index]);
    return;
  }
  position.reserve(box_.size());
  for (const Bounds& bounds : box_) position.push_back(random_.uniform(bounds.low, bounds.high));
}

double ContinuousSwarm::diversity() const {
  Point sum(box_.size());
  double count = 0;
  for (const Particle& particle : particles_) {
    if (!particle.scored()) continue;
    for (std::size_t d = 0; d < box_.size(); ++d) sum[d] += particle.position[d];
    ++count;
  }
  double distances = 0;
  for (const Particle& particle : particles_) {
    if (!particle.scored()) continue;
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

double ContinuousSwarm::variance() const {
  std::vector<double> values;
  for (const Particle& particle : particles_) {
    if (std::isfinite(particle.value)) values.push_back(particle.value);
  }
  double mean = 0;
  for (const double value : values) mean += value / static_cast<double>(values.size());
  double scale = 1;
  for (const double value : values) scale = std::max(scale, std::abs(value - mean));
  double squares = 0;
  for (const double value : values) squares += std::pow((value - mean) / scale, 2);
  return squares;
}

}  // namespace swarmsift
