#include "study/trials.hpp"

#include <fmt/core.h>

#include <set>

namespace swarmsift {
namespace {

std::set<std::size_t> worker_counts(const TimingOptions& options, std::size_t workers) {
  std::set<std::size_t> counts(options.processes.begin(), options.processes.end());
  if (counts.empty()) {
    for (std::size_t count = 1; count < workers; count *= 2) counts.insert(count);
    counts.insert(workers);
  }
  if (counts.contains(0)) throw InputError("--processes must be at least 1, not 0.");
  if (*counts.rbegin() > workers) {
    throw InputError(fmt::format(
        "--processes asks for {} workers, but there are {}. Start more ranks or threads.",
        *counts.rbegin(), workers));
  }
  return counts;
}

}  // namespace

std::vector<Trial> plan_trials(const TimingOptions& options, std::size_t workers) {
  const std::set<std::size_t> counts = worker_counts(options, workers);
  std::set<double> slowdowns(options.slowdowns.begin(), options.slowdowns.end());
  slowdowns.erase(1.0);
  if (!slowdowns.empty() && options.stragglers >= *counts.rbegin()) {
    throw InputError(fmt::format(
        "--stragglers {} leaves none of the {} workers at full speed. Use more workers.",
        options.stragglers, *counts.rbegin()));
  }

  std::vector<Trial> trials;
  for (const Schedule schedule : options.schedules) {
    const bool reissue = options.reissue && schedule != Schedule::sync;
    for (const std::size_t count : counts) {
      trials.push_back({count, schedule, reissue});
      if (count <= options.stragglers) continue;
      for (const double slowdown : slowdowns) {
        trials.push_back({count, schedule, reissue, options.stragglers, slowdown});
      }
    }
  }
  return trials;
}

}  // namespace swarmsift
