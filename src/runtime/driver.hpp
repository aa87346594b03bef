#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/master.hpp"

namespace swarmsift {

/// A problem while the pool holds it.
class ProblemStream {
 public:
  ProblemStream(Master& master, const Step& step, packed::Problem problem);
  ~ProblemStream() { pool_.close(id); }
  ProblemStream(const ProblemStream&) = delete;
  ProblemStream& operator=(const ProblemStream&) = delete;

  /// Its key in a checkpoint.
  const std::uint64_t hash;
  const bool cached;
  const StreamId id;

 private:
  Pool& pool_;
};

/// The master loop of one search: it asks, gets each score from the cache, the checkpoint or the
/// pool, and tells the scores in the schedule's order.
class Driver {
 public:
  /// `is_search` is false for a plain list of tasks. The work is `share` of the step's progress.
  Driver(Master& master, Step& step, packed::Search& search, const ProblemStream& stream,
         bool is_search, double share);
  ~Driver();
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;

  /// Returns false if the search was cut short.
  bool run();

 private:
  /// Proposals are numbered in the order of issue.
  using Number = std::size_t;
  struct Waiting {
    std::size_t ticket = 0;
    std::uint64_t candidate = 0;
    packed::Bytes rival;
    std::optional<packed::Answer> answer;
    /// For a repeat: how many evaluations were issued before it.
    std::optional<std::size_t> turn;
  };

  void propose();
  std::optional<packed::Bytes> restore(const packed::Bytes& candidate) const;
  bool is_known(const Waiting& waiting) const;
  std::optional<Number> next_ready();
  void tell(Number number);
  void tell_ready();
  void tell_all_known();
  void exchange();
  void accept(Number number, packed::Answer answer);
  bool must_stop() const;
  void report_progress();

  Master& master_;
  Step& step_;
  packed::Search& search_;
  Schedule schedule_;
  bool is_search_;
  double share_;
  bool cached_;
  Journal* journal_;
  std::uint64_t problem_hash_;
  StreamId stream_;

  std::map<Number, Waiting> waiting_;
  /// By the candidate's hash. Unset while the first evaluation is in flight.
  std::unordered_map<std::uint64_t, std::optional<packed::Bytes>> cache_;
  std::vector<Number> unsent_numbers_;
  std::vector<packed::Task> unsent_tasks_;
  std::unordered_map<TaskId, Number> in_flight_;
  /// For async: answers in the order of arrival, and repeats in the order of issue.
  std::deque<Number> arrived_;
  std::deque<Number> repeats_;
  std::unique_lock<std::mutex> turn_;

  std::size_t proposed_ = 0;
  std::size_t issued_ = 0;
  std::size_t answered_ = 0;
  std::size_t told_ = 0;
  std::size_t width_ = 0;
  double progress_ = 0.0;
};

}  // namespace swarmsift
