#include "select/choice.hpp"

#include "select/subset_problem.hpp"
#include "swarm/binary_swarm.hpp"

namespace swarmsift {

Choice choose_features(const Sample& training, const SubsetSpace& space,
                       const SelectOptions& options, const Runtime& runtime) {
  const bool plain = options.algorithm == SelectAlgorithm::ap_pso_plain;
  const Dominance dominance{options.epsilon.value_or(0.01), !plain};
  const SubsetProblem problem{
      {training, options.scoring, options.scoring.search_rows.value_or(SIZE_MAX), runtime},
      options.scoring.svm,
      dominance};
  const std::size_t particles = options.particles.value_or(30);
  const Budget budget{options.evaluations.value_or(3000), options.early_stop ? 10 * particles : 0};
  BinarySwarm swarm(space, budget, {particles, options.flight, dominance}, runtime.random("swarm"));
  problem.run(swarm, runtime.step("search"));
  if (swarm.archive().empty()) throw Stopped();

  const std::size_t rows = problem.validator.sample().rows.size();
  Choice choice{plain ? swarm.answer() : swarm.smallest_within(dominance.epsilon), {}, rows, rows};
  for (const auto& [size, best] : swarm.archive()) choice.front.push_back(best);
  return choice;
}

}  // namespace swarmsift
