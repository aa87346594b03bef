#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "swarmsift/runtime.hpp"
#include "swarmsift/scoring.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

/// Sleeps that stand in for evaluations.
struct Simulation {
  double mean_seconds = 0.05;
  /// The deviation of a sleep's logarithm.
  double sigma = 0.5;
};

/// Every row times the same search: the published AP-PSO, with no cache and no early stop.
struct TimingOptions {
  /// Numbers of workers. Empty: 1, 2, 4 and so on, up to all that the runtime has.
  std::vector<std::size_t> processes;
  std::vector<Schedule> schedules{Schedule::async, Schedule::ordered, Schedule::sync};
  /// Each adds rows in which `stragglers` of the workers take so many times as long.
  std::vector<double> slowdowns;
  std::size_t stragglers = 1;
  bool reissue = true;
  std::size_t repeats = 3;
  /// Unset: four for each of the most workers, and at least 30.
  std::optional<std::size_t> particles;
  /// Unset: ten for each particle.
  std::optional<std::size_t> evaluations;
  ScoringOptions scoring;
  std::optional<Simulation> simulation;
};

struct TimedSearch {
  Usage usage;
  /// The chosen subset's score on the rows that were searched, and its size. Unset if simulated.
  std::optional<double> cv_score;
  std::optional<std::size_t> size;
};

struct TimingRow {
  Trial trial;
  /// Empty for one simulated worker, whose time is the sum of the sleeps.
  std::vector<TimedSearch> repeats;
  /// The repeats' median and their standard deviation.
  double seconds = 0.0;
  double deviation = 0.0;
  /// The same schedule's time on one worker.
  double serial_seconds = 0.0;

  double speedup() const { return serial_seconds / seconds; }
  double efficiency() const { return speedup() / static_cast<double>(trial.workers); }
  /// Karp and Flatt's (1/speedup − 1/p) / (1 − 1/p), for p workers. Unset for one.
  std::optional<double> serial_fraction() const;
};

struct Timings {
  std::size_t particles = 0;
  std::size_t evaluations = 0;
  /// By schedule, then workers, then slowdown. A study that is cut short has only finished repeats.
  std::vector<TimingRow> rows;
};

/// The scaling and straggler studies. A simulation takes only its number of features from the
/// table, which may then be empty. Throws Stopped if it is cut short before any row is measured.
Timings time_searches(const Table& table, const TimingOptions& options, const Runtime& runtime);

}  // namespace swarmsift
