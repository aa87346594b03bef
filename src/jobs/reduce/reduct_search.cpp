#include "jobs/reduce/reduct_search.hpp"

#include <algorithm>

#include "jobs/reduce/proof.hpp"
#include "swarms/real_swarm.hpp"

namespace swarmsift {
namespace {

// What one lost row costs, in attributes, at the start and at the end of a flight.
constexpr double first_cost_of_a_row = 0.1;
constexpr double last_cost_of_a_row = 0.5;

}  // namespace

ReductSearch::ReductSearch(ReductSearchOptions options, const Random& random)
    : options_(std::move(options)), random_(random) {
  start_flight();
}

void ReductSearch::start_flight() {
  swarm_.emplace(
      options_.optimizer, Box(options_.others.size()),
      SwarmOptions{.particles = options_.particles,
                   .evaluations = std::min(options_.flight, options_.evaluations - proposed_)},
      Random(random_.bits()));
  particles_.assign(options_.particles, {});
  cost_of_a_row_ = first_cost_of_a_row;
}

std::optional<Proposal<Subset, std::size_t>> ReductSearch::ask() {
  const bool on_target = !best_.empty() && best_.begin()->lost_rows == 0 &&
                         best_.begin()->size <= options_.target_size;
  if (on_target || proposed_ == options_.evaluations) return std::nullopt;
  if (swarm_->progress() >= 1 && told_ == proposed_) start_flight();
  const auto move = swarm_->ask();
  if (!move) return std::nullopt;
  ++proposed_;
  const Subset& subset = particles_[move->ticket].proposed = subset_at(move->candidate);
  return Proposal<Subset, std::size_t>{move->ticket, subset, std::nullopt};
}

void ReductSearch::tell(std::size_t ticket, const std::size_t& positive_rows, Verdict verdict) {
  Particle& particle = particles_[ticket];
  const RatedSubset rated{options_.full_positive_rows - positive_rows, particle.proposed.size(),
                          std::move(particle.proposed)};
  if (best_.size() < most_reducts || rated < *best_.rbegin()) best_.insert(rated);
  if (best_.size() > most_reducts) best_.erase(std::prev(best_.end()));
  if (!particle.best || cost(rated) < cost(*particle.best)) particle.best = rated;
  swarm_->tell(ticket, cost(rated), verdict);
  if (++told_ % options_.particles == 0) adapt_weights();
}

double ReductSearch::progress() const {
  return static_cast<double>(proposed_) / static_cast<double>(options_.evaluations);
}

Subset ReductSearch::subset_at(const Point& position) const {
  Subset subset = options_.core;
  for (std::size_t d = 0; d < position.size(); ++d) {
    if (position[d] > options_.threshold) subset.push_back(options_.others[d]);
  }
  std::ranges::sort(subset);
  return subset;
}

// The paper maximises F = k1·(m − |B|)/m + k2·γ(B)/γ(C). That is to minimise |B| + w·(lost rows),
// with w = (k2/k1)·m/|POS(C)|.
double ReductSearch::cost(const RatedSubset& subset) const {
  return static_cast<double>(subset.size) + cost_of_a_row_ * static_cast<double>(subset.lost_rows);
}

// The weight moves from size to dependency, so that a flight first crosses small subsets that
// nearly suffice.
void ReductSearch::adapt_weights() {
  cost_of_a_row_ =
      first_cost_of_a_row + (last_cost_of_a_row - first_cost_of_a_row) * swarm_->progress();
  std::vector<double> costs;
  costs.reserve(particles_.size());
  for (const Particle& particle : particles_) {
    costs.push_back(particle.best ? cost(*particle.best) : 0.0);
  }
  swarm_->rescore(costs);
}

}  // namespace swarmsift
