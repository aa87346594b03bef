#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <vector>

#include "core/numbers.hpp"
#include "evaluate/cross_validation.hpp"
#include "evaluate/metrics.hpp"
#include "evaluate/outer_splits.hpp"
#include "jobs/study/simulation.hpp"
#include "swarms/subset_search.hpp"
#include "swarmsift/study.hpp"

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

/// The rows that a study on so many workers will have, in their order. Throws InputError if the
/// options ask for what the workers cannot do.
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

constexpr std::size_t width_without_table = 32;

/// The search that every row of a study runs.
class Workload {
 public:
  Workload(const Table& table, const TimingOptions& options, const Timings& sizes,
           const Runtime& runtime)
      : space_(SubsetSpace::of_width(table.features().empty() ? width_without_table
                                                              : table.features().size())),
        budget_{sizes.evaluations},
        particles_(sizes.particles),
        random_(runtime.random("swarm")) {
    if (options.simulation) {
      sleeps_ = draw_sleeps(*options.simulation, sizes.evaluations, runtime.random("sleeps"));
      return;
    }
    check_learnable(table);
    ScoringOptions scoring = options.scoring;
    scoring.metric = settle_metric(table, scoring.metric, runtime);
    problem_.emplace(draw_subsample({table, table.all_rows()}, scoring,
                                    scoring.search_rows.value_or(SIZE_MAX), runtime),
                     table.all_features(), scoring);
  }

  /// One evaluation on each worker, so that no row pays for sending the table.
  void warm_up(std::size_t workers, const Runtime& runtime) const {
    if (!problem_) return;
    const std::vector<Recipe> recipes(workers, {space_.all()});
    runtime.measure({workers, Schedule::sync},
                    [&](const Runtime& trial) { problem_->score(recipes, trial); });
  }

  /// Unset if the search was cut short.
  std::optional<TimedSearch> time(const Trial& trial, const Runtime& runtime) const {
    SubsetSwarm swarm(BitOptimizer::ap_pso_plain, space_, budget_, {particles_}, random_);
    bool finished = false;
    const Usage usage = runtime.measure(trial, [&](const Runtime& pool) {
      finished = problem_ ? problem_->run(swarm, recipe_of_subset, pool)
                          : run_on_sleeps(swarm, sleeps_, pool);
    });
    if (!finished) return std::nullopt;
    if (!problem_) return TimedSearch{usage};
    const SubsetScore best = swarm.answer().score;
    return TimedSearch{usage, best.value, best.size};
  }

  double summed_sleeps() const { return std::accumulate(sleeps_.begin(), sleeps_.end(), 0.0); }

 private:
  SubsetSpace space_;
  Budget budget_;
  std::size_t particles_;
  Random random_;
  std::optional<CrossValidationProblem> problem_;
  std::vector<double> sleeps_;
};

// Each round times every row once, so that a drift in the machine's speed touches them all alike.
void time_in_rounds(const std::vector<TimingRow*>& rows, std::size_t rounds,
                    const Workload& workload, const Runtime& runtime) {
  const auto length = [](const TimingRow* row) {
    return 1.0 / static_cast<double>(row->trial.workers);
  };
  double whole = 0;
  for (const TimingRow* row : rows) whole += static_cast<double>(rounds) * length(row);
  for (std::size_t round = 1; round <= rounds; ++round) {
    for (TimingRow* row : rows) {
      const Trial& trial = row->trial;
      const std::string name =
          fmt::format("{} on {}/slowdown {}/repeat {}", name_of(trial.schedule), trial.workers,
                      trial.slowdown, round);
      // A search that is cut short is worth nothing here, so each may run to the job's deadline.
      auto timed = workload.time(trial, runtime.step(name, 1 - length(row) / whole, 1));
      if (!timed) return;
      if (!row->repeats.empty()) row->repeats.back().usage.timeline = {};
      row->repeats.push_back(std::move(*timed));
    }
  }
}

void summarise_repeats(TimingRow& row) {
  std::vector<double> seconds;
  for (const TimedSearch& repeat : row.repeats) seconds.push_back(repeat.usage.seconds);
  row.seconds = median_of(seconds);
  row.deviation = deviation_of(seconds);
}

}  // namespace

std::optional<double> TimingRow::serial_fraction() const {
  if (trial.workers == 1) return std::nullopt;
  const double share = 1 / static_cast<double>(trial.workers);
  return (1 / speedup() - share) / (1 - share);
}

Timings time_searches(const Table& table, const TimingOptions& options, const Runtime& runtime) {
  const std::vector<Trial> trials = plan_trials(options, runtime.worker_count());
  const std::size_t most = trials.at(trials.size() - 1).workers;
  Timings timings{.particles = options.particles.value_or(std::max<std::size_t>(30, 4 * most))};
  timings.evaluations = options.evaluations.value_or(10 * timings.particles);
  if (timings.particles < most) {
    runtime.note(fmt::format("{} particles cannot keep {} workers busy. Raise --particles to {}.",
                             timings.particles, most, 4 * most));
  }
  const Workload workload(table, options, timings, runtime);
  workload.warm_up(most, runtime.step("warm-up", 1, 1));

  // One worker is timed for every schedule, also when its row was not asked for.
  std::map<Schedule, TimingRow> alone;
  for (const Trial& trial : trials) timings.rows.push_back({trial});
  std::vector<TimingRow*> timed;
  for (TimingRow& row : timings.rows) {
    const Trial one{1, row.trial.schedule, row.trial.reissue};
    const auto [entry, is_new] = alone.try_emplace(one.schedule, TimingRow{one});
    if (is_new && !options.simulation) timed.push_back(&entry->second);
    if (row.trial.workers > 1) timed.push_back(&row);
  }
  time_in_rounds(timed, options.repeats, workload, runtime);

  for (TimingRow* row : timed) summarise_repeats(*row);
  for (TimingRow& row : timings.rows) {
    TimingRow& one = alone.at(row.trial.schedule);
    if (options.simulation) one.seconds = workload.summed_sleeps();
    if (row.trial.workers == 1) row = one;
    row.serial_seconds = one.seconds;
  }
  std::erase_if(timings.rows, [](const TimingRow& row) { return row.seconds == 0; });
  if (timings.rows.empty()) throw Stopped();
  return timings;
}

}  // namespace swarmsift
