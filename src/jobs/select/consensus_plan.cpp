#include "jobs/select/consensus_plan.hpp"

#include <algorithm>
#include <cmath>

#include "jobs/select/choice.hpp"
#include "jobs/select/sizing.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t island_count = 5;
constexpr std::size_t default_particles = 60;
constexpr std::size_t default_finalist_rows = 8000;
// The score that keeping every feature must gain, up to so many rows. More rows can tell smaller
// differences from noise, so above that it falls with their square root.
constexpr double price_of_all_features = 0.08;
constexpr double rows_at_full_price = 500;

void share_out_rows(ConsensusPlan& plan, const ScoringOptions& scoring, bool has_islands,
                    const Runtime& runtime) {
  Random random = runtime.random("islands");
  View& sample = plan.swarm_sample = plan.finals.view;
  if (!scoring.search_rows && 2 * sample.rows.size() > 3 * default_swarm_rows) {
    sample = stratified_sample(sample, default_swarm_rows, least_sampled_per_class, random);
  }
  const Folds folds = stratified_folds(sample, island_count, scoring.group, random);
  // With two groups, an island would be left with one, which it could not cross-validate.
  const std::size_t count = has_islands && fold_count(folds) > 2 ? fold_count(folds) : 1;
  for (std::uint32_t island = 0; island < count; ++island) {
    plan.islands.push_back(
        draw_subsample(count > 1 ? split_at_fold(sample, folds, island).training : sample, scoring,
                       SIZE_MAX, runtime.with_seed(random.bits())));
  }
}

// The finals score each size on each ballot, which may take up to half of the evaluations. One more
// for each ballot stands for the islands' rankings and the answer.
void share_out_evaluations(ConsensusPlan& plan, const SelectOptions& options) {
  const SubsetSpace& space = plan.space;
  const std::size_t total =
      options.evaluations.value_or(std::clamp<std::size_t>(100 * space.width(), 500, 1500));
  const std::size_t ballots = plan.islands.size() + 1;
  plan.sizes = size_ladder(space.fewest_bits(), space.most_bits(), total / 2 / ballots);
  plan.swarm_evaluations = total - std::min(total, ballots * (plan.sizes.size() + 1));
}

double default_epsilon(const ConsensusPlan& plan) {
  const auto rows = static_cast<double>(plan.finals.view.rows.size());
  return price_of_all_features * std::sqrt(std::min(1.0, rows_at_full_price / rows)) /
         plan.counted_width();
}

}  // namespace

double ConsensusPlan::counted_width() const {
  return static_cast<double>(std::clamp<std::size_t>(space.width(), 1, default_most_features));
}

Subset ConsensusPlan::top_of(const Order& order, std::size_t size) const {
  Bits bits(space.width());
  for (std::size_t rank = 0; rank < size; ++rank) bits[order[rank]] = 1;
  return space.subset(bits);
}

ConsensusPlan plan_consensus(const View& training, const SubsetSpace& space,
                             const SelectOptions& options, bool has_islands,
                             const Runtime& runtime) {
  const ScoringOptions& scoring = options.scoring;
  ConsensusPlan plan{
      .space = space,
      .finals = draw_subsample(training, scoring,
                               scoring.search_rows.value_or(default_finalist_rows), runtime),
      .particles = options.particles.value_or(default_particles)};
  if (!options.max_features) plan.space.max_size = space.required.size() + default_most_features;
  plan.epsilon = options.epsilon.value_or(default_epsilon(plan));
  share_out_rows(plan, scoring, has_islands, runtime);
  share_out_evaluations(plan, options);
  return plan;
}

}  // namespace swarmsift
