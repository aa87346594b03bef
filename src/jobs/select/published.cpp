
#include <fmt/core.h>

#include <memory>

#include "evaluate/cross_validation.hpp"
#include "jobs/select/choice.hpp"
#include "swarms/subset_search.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

// An SVM's cost grows faster than its rows, so on a tall table a search sees only so many.
constexpr std::size_t most_search_rows = 2000;
constexpr std::size_t published_evaluations = 3000;
constexpr std::size_t published_particles = 30;
constexpr std::size_t published_population = 20;
constexpr std::size_t most_forward_steps = 50;

Dominance baseline_dominance(const SelectOptions& options) {
  return dominance_of(namesake<BitOptimizer>(options.algorithm).value_or(BitOptimizer::bpso),
                      options.epsilon);
}

std::unique_ptr<SubsetSearch> make_baseline(const SubsetSpace& space, const SelectOptions& options,
                                            Random random) {
  const Dominance dominance = baseline_dominance(options);
  const std::size_t particles = options.particles.value_or(published_particles);
  Budget budget{options.evaluations.value_or(published_evaluations),
                options.early_stop ? 10 * particles : 0};
  const BitSwarmOptions swarm{particles, options.flight, dominance};
  if (options.algorithm == SelectAlgorithm::sfs) {
    budget.evaluations = options.evaluations.value_or(
        1 + space.width() * std::min(space.most_bits(), most_forward_steps));
    return forward_selection(space, budget, dominance.epsilon);
  }
  if (options.algorithm == SelectAlgorithm::hga) {
    return hybrid_ga(space, budget, options.particles.value_or(published_population),
                     dominance.epsilon, random);
  }
  if (options.algorithm == SelectAlgorithm::mdpso) return mdpso(space, budget, swarm, random);
  return std::make_unique<SubsetSwarm>(namesake<BitOptimizer>(options.algorithm).value(), space,
                                       budget, swarm, random);
}

}  // namespace

Choice choose_as_published(const View& training, const SubsetSpace& space,
                           const SelectOptions& options, const Runtime& runtime) {
  if (options.size) {
    throw InputError(
        fmt::format("{} chooses the size itself. Use --max-features in place of --size, or another "
                    "algorithm, such as f-test or mrmr.",
                    name_of(options.algorithm)));
  }
  const ScoringOptions& scoring = options.scoring;
  const Subsample rows =
      draw_subsample(training, scoring, scoring.search_rows.value_or(most_search_rows), runtime);
  const std::unique_ptr<SubsetSearch> search =
      make_baseline(space, options, runtime.random("swarm"));
  CrossValidationProblem(rows, training.table.all_features(), scoring, baseline_dominance(options))
      .run(*search, recipe_of_subset, runtime.step("search"));
  if (search->archive().empty()) throw Stopped();
  const auto [features, score] = search->answer();
  return {.features = features,
          .cv_score = score.value,
          .front = search->front(),
          .found_by = std::string(name_of(options.algorithm)),
          .search_rows = rows.view,
          .search_row_count = rows.row_count,
          .convergence = search->convergence()};
}

}  // namespace swarmsift
