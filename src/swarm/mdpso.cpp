#include "swarm/mdpso.hpp"

#include <algorithm>

namespace swarmsift {
namespace {

constexpr double current_best_pull = 0.5;

}  // namespace

Mdpso::Mdpso(SubsetSpace space, Budget budget, const BinarySwarmOptions& options, Random random)
    : BinarySwarm(std::move(space), budget, options, random),
      admissions_(options.particles),
      current_(options.particles) {}

void Mdpso::fly(Particle& particle) {
  const ScoredPosition* leader = nullptr;
  for (const auto& other : current_) {
    if (other && (leader == nullptr || is_fitter(*other, *leader))) leader = &*other;
  }
  accelerate(particle);
  for (std::size_t d = 0; d < particle.velocity.size(); ++d) {
    const double pull =
        current_best_pull * random().uniform() * (leader->bits[d] - particle.position[d]);
    particle.velocity[d] = options().flight.clamp(particle.velocity[d] + pull);
  }
  draw_position(particle);
}

SubsetSearch::Move Mdpso::next_trial(std::size_t index) {
  Admission& admission = admissions_[index];
  admission.trial = admission.admitted ? admission.admitted->bits : Bits(space().width());
  if (!admission.candidates.empty()) {
    admission.trial[admission.candidates.back()] = 1;
    admission.candidates.pop_back();
  }
  return {index, admission.trial, std::nullopt};
}

std::optional<SubsetSearch::Move> Mdpso::next_move() {
  if (!admitting_.empty()) {
    const std::size_t index = admitting_.front();
    admitting_.pop_front();
    return next_trial(index);
  }
  const std::optional<Move> drawn = BinarySwarm::next_move();
  if (!drawn) return std::nullopt;
  Admission& admission = admissions_[drawn->ticket] = {};
  for (std::size_t d = 0; d < drawn->bits.size(); ++d) {
    if (drawn->bits[d] != 0) admission.candidates.push_back(d);
  }
  const std::vector<double>& velocity = particle_at(drawn->ticket).velocity;
  std::stable_sort(admission.candidates.begin(), admission.candidates.end(),
                   [&](std::size_t a, std::size_t b) { return velocity[a] < velocity[b]; });
  return next_trial(drawn->ticket);
}

void Mdpso::learn(std::size_t ticket, const SubsetScore& score, Verdict /*verdict*/) {
  Admission& admission = admissions_[ticket];
  if (!admission.admitted || score.merit > admission.admitted->score.merit) {
    admission.admitted = {admission.trial, score};
  }
  if (!admission.candidates.empty()) return admitting_.push_back(ticket);

  const ScoredPosition& reached = current_[ticket].emplace(*admission.admitted);
  Particle& particle = particle_at(ticket);
  particle.position = reached.bits;
  BinarySwarm::learn(ticket, reached.score,
                     particle.best ? options().dominance.judge(reached.score, particle.best->score)
                                   : Verdict::none);
}

}  // namespace swarmsift
