#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "swarmsift/names.hpp"
#include "swarmsift/packed.hpp"
#include "swarmsift/random.hpp"
#include "swarmsift/search.hpp"
#include "swarmsift/usage.hpp"

namespace swarmsift {

class Cluster;
class Master;
class ProblemStream;
class Step;
template <class Problem>
class OpenProblem;

/// When a search is told a score.
enum class Schedule : std::uint8_t {
  /// As it arrives. The only one that is not repeatable.
  async,
  /// In the order of issue, while the rest of the swarm stays in flight.
  ordered,
  /// When its whole generation is in, with no re-issue and no waiting task.
  sync,
};

inline Names<Schedule> names_of(Schedule /*tag*/) {
  return {{"async", Schedule::async}, {"ordered", Schedule::ordered}, {"sync", Schedule::sync}};
}

struct Progress {
  double share = 0.0;
  std::size_t evaluations = 0;
  double seconds = 0.0;
};

struct RuntimeOptions {
  /// The other ranks, from `launch`. Without it there are only threads.
  Cluster* cluster = nullptr;
  /// Evaluating threads on each rank. Unset: one for each core that a lone process was given, and
  /// on several ranks Slurm's CPUs for each task, or one.
  std::optional<std::size_t> threads;
  /// Unset: the checkpoint's, else a random one.
  std::optional<std::uint64_t> seed;
  /// Unset: ordered if there is a seed or a checkpoint, else async.
  std::optional<Schedule> schedule;
  /// Lets idle workers repeat overdue evaluations.
  bool reissue = true;
  /// Bytes of cache on each node, shared by its workers. Unset: half of what the node allows.
  std::optional<std::size_t> memory;
  /// Seconds for everything that this runtime runs.
  std::optional<double> time_limit;
  /// Once it is true, searches end with their best so far. A signal handler may set it.
  const std::atomic<bool>* interrupt = nullptr;
  /// A journal of finished evaluations. If the file exists, they are not done again.
  std::string checkpoint;
  /// What the job is, as names and values. A checkpoint made for other values is refused.
  std::map<std::string, std::string> identity;
  /// A CSV file with a line for each evaluation.
  std::string trace;
  /// These are called from the runtime's threads, one call at a time.
  std::function<void(const Progress&)> on_progress;
  std::function<void(const std::string&)> on_note;
  /// The checkpoint or the trace cannot be written. The job goes on. Unset: it is a note.
  std::function<void(const std::string&)> on_failed_file;
};

/// The conditions of one timed row of a study. A trial uses no cache and no checkpoint.
struct Trial {
  /// Only so many workers take part, from rank 0 up.
  std::size_t workers = 1;
  Schedule schedule = Schedule::async;
  bool reissue = true;
  /// The last `stragglers` of them take `slowdown` times as long over each evaluation.
  std::size_t stragglers = 0;
  double slowdown = 1.0;
};

/// A pool of workers, as one step of a job sees it. Copies share the pool, and each step has its
/// own seed, deadline and share of the progress. `run`, `map` and `open` need
/// "swarmsift/problem.hpp".
class Runtime {
 public:
  explicit Runtime(const RuntimeOptions& options = {});

  /// Scores the search's proposals until it is over. Returns false if time or a signal cut it
  /// short.
  template <class Problem>
  bool run(Search<typename Problem::Candidate, typename Problem::Score>& search,
           const Problem& problem) const;

  /// Scores every candidate, in parallel. Throws Stopped if it is cut short.
  template <class Problem>
  std::vector<typename Problem::Score> map(
      const Problem& problem, const std::vector<typename Problem::Candidate>& candidates) const;

  /// For many calls of `map`, which would each send the problem and prepare it again.
  template <class Problem>
  OpenProblem<Problem> open(Problem problem) const;

  /// Calls `body` for each index below `count`, many at a time, each on a coordinating thread and
  /// as a step of its own. Bodies should leave heavy work to `run` and `map`. If one throws, the
  /// others are stopped and the exception is thrown on.
  void for_each(std::string_view name, std::size_t count,
                const std::function<void(std::size_t, const Runtime&)>& body) const;

  /// The part of this step that runs between two shares of its time and progress.
  Runtime step(std::string_view name, double from = 0.0, double to = 1.0) const;
  Runtime with_seed(std::uint64_t seed) const;
  /// This step without its deadline, for work without which there is no result at all.
  Runtime without_time_limit() const;

  /// A step's seed depends only on the job's seed and the names that lead to the step.
  std::uint64_t seed() const;
  Random random(std::string_view purpose) const;

  /// Times `body`, alone on the pool, under a trial's conditions.
  Usage measure(const Trial& trial, const std::function<void(const Runtime&)>& body) const;

  /// Tells the user something. The same text is passed on once.
  void note(const std::string& text) const;

  Schedule schedule() const;
  std::size_t worker_count() const;
  bool has_time_limit() const;
  /// Whether this step's time is over, or the job was interrupted.
  bool must_stop() const;
  /// The work so far. It calls the roll of the ranks, which takes two seconds if one is silent.
  Usage usage() const;

 private:
  template <class Problem>
  friend class OpenProblem;

  Runtime(std::shared_ptr<Master> master, std::shared_ptr<Step> step);
  std::shared_ptr<ProblemStream> open_stream(packed::Problem problem) const;
  template <class Problem>
  std::vector<typename Problem::Score> map_on(
      const Problem& problem, ProblemStream& stream,
      const std::vector<typename Problem::Candidate>& candidates, double share) const;
  bool drive(packed::Search& search, ProblemStream& stream, bool is_search, double share) const;

  std::shared_ptr<Master> master_;
  std::shared_ptr<Step> step_;
};

}  // namespace swarmsift
