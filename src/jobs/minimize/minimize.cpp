#include "swarmsift/minimize.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/machine.hpp"
#include "core/numbers.hpp"
#include "swarms/real_swarm.hpp"

namespace swarmsift {
namespace {

/// The most numbers in all swarms' positions, and the most entries in all histories.
constexpr double most_coordinates = 2e7;
constexpr double most_iterations = 5e6;

void check_size(const Box& box, const SwarmOptions& swarm, std::size_t runs) {
  if (box.empty() || swarm.particles == 0 || swarm.budget() == 0 || runs == 0) {
    throw InputError("there must be at least one dimension, particle, evaluation and run.");
  }
  for (std::size_t d = 0; d < box.size(); ++d) {
    if (box[d].width() >= 0 && std::isfinite(box[d].width())) continue;
    throw InputError(fmt::format("dimension {} runs from {} to {}. Give finite bounds, low first.",
                                 d + 1, box[d].low, box[d].high));
  }
  const auto particles = static_cast<double>(swarm.particles);
  if (static_cast<double>(box.size() * runs) * particles > most_coordinates) {
    throw InputError(fmt::format("dimensions × particles × runs may be at most {:.0f}. Lower one.",
                                 most_coordinates));
  }
  if (static_cast<double>(swarm.budget()) / particles * static_cast<double>(runs) >
      most_iterations) {
    throw InputError(
        fmt::format("iterations × runs may be at most {:.0f}. Lower one.", most_iterations));
  }
}

}  // namespace

Minimum minimize_with(const RunSearch& run_search, const Box& box, const MinimizeOptions& options,
                      const Runtime& runtime) {
  const SwarmOptions swarm_options{.particles = options.particles,
                                   .iterations = options.iterations,
                                   .keep_history = true,
                                   .evaluations = options.evaluations};
  check_size(box, swarm_options, options.runs);
  Minimum minimum{.runs = std::vector<MinimizeRun>(options.runs)};
  runtime.for_each("run", options.runs, [&](std::size_t run, const Runtime& slot) {
    const double start = now();
    const Runtime seeded = slot.with_seed(runtime.seed() + run);
    RealSwarm swarm(options.algorithm, box, swarm_options, seeded.random("swarm"));
    run_search(swarm, seeded);
    if (swarm.evaluations() == 0) return;
    std::vector<Convergence> history = swarm.history();
    if (swarm.evaluations() % options.particles != 0) history.push_back(swarm.convergence());
    minimum.runs[run] = {run,
                         seeded.seed(),
                         swarm.global_best().score,
                         swarm.global_best().position,
                         std::move(history),
                         now() - start};
  });

  std::erase_if(minimum.runs, [](const MinimizeRun& run) { return run.position.empty(); });
  if (minimum.runs.empty()) throw Stopped();
  std::vector<double> values;
  values.reserve(minimum.runs.size());
  for (const MinimizeRun& run : minimum.runs) values.push_back(run.value);
  minimum.value = median_of(values);
  return minimum;
}

}  // namespace swarmsift
