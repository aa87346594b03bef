#include "evaluate/tuning.hpp"

#include <algorithm>
#include <cmath>

#include "core/numbers.hpp"
#include "evaluate/fitting.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

RealSwarm swarm_around(const std::vector<Tunable>& tunables, const TuneBudget& budget,
                       const Random& random) {
  Box box;
  Point start;
  for (const Tunable& tunable : tunables) {
    const Bounds& exponents = tunable.exponents;
    const double exponent = start.emplace_back(std::log2(tunable.value));
    box.push_back({std::min(exponents.low, exponent - 1), std::max(exponents.high, exponent + 1)});
  }
  return {Optimizer::qpso,
          box,
          {.particles = budget.particles, .starts = {start}, .evaluations = budget.evaluations},
          random};
}

// 2^x to two significant digits: what is printed is then what was scored, and a swarm that has
// closed in repeats itself, which costs nothing.
double rounded_power(double x) { return with_digits(std::exp2(x), 2); }

}  // namespace

ParameterSearch::ParameterSearch(const std::vector<Tunable>& tunables, const TuneBudget& budget,
                                 const Random& random)
    : swarm_(swarm_around(tunables, budget, random)), proposed_(budget.particles) {
  for (const Tunable& tunable : tunables) start_.push_back(tunable.value);
  best_ = start_;
}

std::optional<Proposal<Parameters, SubsetScore>> ParameterSearch::ask() {
  const auto move = swarm_.ask();
  if (!move) return std::nullopt;
  Parameters parameters = start_;
  if (move->ticket != 0 || !proposed_[0].empty()) {
    std::ranges::transform(move->candidate, parameters.begin(), rounded_power);
  }
  proposed_[move->ticket] = parameters;
  return Proposal<Parameters, SubsetScore>{move->ticket, parameters, std::nullopt};
}

void ParameterSearch::tell(std::size_t ticket, const SubsetScore& score, Verdict verdict) {
  const bool is_start = ticket == 0 && !start_score_;
  if (is_start) start_score_ = score.value;
  if (score.fitness > best_fitness_ || (is_start && score.fitness == best_fitness_)) {
    best_ = proposed_[ticket];
    best_score_ = score.value;
    best_fitness_ = score.fitness;
  }
  swarm_.tell(ticket, -score.fitness, verdict);
}

TunedRecipe tune_recipe(const View& training, const Subset& features, const ScoringOptions& scoring,
                        const TuneBudget& budget, const Runtime& runtime) {
  if (budget.particles == 0 || budget.evaluations == 0) {
    throw InputError("tuning needs at least one particle and one evaluation.");
  }
  if (!scoring.estimator.command.empty())
    throw InputError(
        "--estimator-command has no parameters that could be tuned. Tune them inside it.");
  const Subsample subsample =
      draw_subsample(training, scoring, scoring.search_rows.value_or(default_tuning_rows), runtime);
  ParameterSearch search(tunables_for(subsample.view, features, scoring), budget,
                         runtime.random("tuning"));
  const auto recipe_of = [&](const Parameters& parameters) { return Recipe{features, parameters}; };
  CrossValidationProblem(subsample, features, scoring).run(search, recipe_of, runtime);
  return {recipe_of(search.best()), search.best_score(), search.start_score(), subsample.row_count};
}

}  // namespace swarmsift
