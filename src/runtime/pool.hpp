#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_map>
#include <vector>

#include "runtime/cluster.hpp"
#include "runtime/scheduler.hpp"
#include "runtime/thread_pool.hpp"
#include "runtime/topology.hpp"
#include "runtime/trace.hpp"
#include "swarmsift/runtime.hpp"

namespace swarmsift {

/// All the workers, on this rank and the others, behind one scheduler. Any thread may call it.
class Pool : private Scheduler::Outlet {
 public:
  explicit Pool(const RuntimeOptions& options);
  ~Pool() override;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  /// `step` names the stream in the trace.
  StreamId open(std::shared_ptr<LiveProblem> problem, StreamPolicy policy, std::string step);
  void close(StreamId stream);
  /// The tasks get consecutive ids, and the first is returned.
  TaskId submit(StreamId stream, std::vector<packed::Task> tasks);
  /// The results that have come in, after waiting up to `patience` seconds for one. Throws what a
  /// worker threw.
  std::vector<Result> collect(StreamId stream, double patience);

  /// Whether the stream's tasks take less time than handing them to another thread does.
  bool is_trivial(StreamId stream);
  /// Evaluates on the calling thread, in the name of one of this rank's workers.
  std::vector<Result> evaluate_here(StreamId stream, const std::vector<packed::Task>& tasks);

  /// Waits for the workers to fall idle, then applies a trial's conditions or lifts them.
  void set_trial(const std::optional<Trial>& trial);
  /// Records when the first `workers` are busy, from now until `end_timeline`.
  void begin_timeline(std::size_t workers);
  /// The first `seconds` of the record.
  Timeline end_timeline(double seconds);

  std::size_t size() const { return topology_.workers.size(); }
  std::size_t local_size() const { return topology_.thread_pools.front().threads; }
  /// The workers' part of the usage. Ranks that stay silent for `patience` seconds count as lost.
  Usage usage(double patience);
  /// Returns false if the trace could not be written.
  bool flush_trace();

 private:
  struct Mailbox {
    std::shared_ptr<LiveProblem> problem;
    std::string step;
    std::vector<Result> results;
    std::optional<Failure> failure;
    std::condition_variable filled;
  };

  void send(std::size_t worker, Batch batch) override;
  void cancel(std::size_t worker, BatchId batch) override;
  void receive(int rank, Report report);
  void plan();
  void watch_for_overdue();

  Cluster* cluster_;
  double start_;
  Topology topology_;

  std::mutex mutex_;
  Scheduler scheduler_;
  std::unordered_map<StreamId, std::shared_ptr<Mailbox>> mailboxes_;
  StreamId next_stream_ = 0;
  std::optional<Trial> trial_;
  std::optional<Trace> trace_;
  std::optional<TimelineRecorder> timeline_;
  double timeline_start_ = 0.0;
  double alarm_;
  bool closing_ = false;
  std::condition_variable alarm_moved_;

  std::unique_ptr<ThreadPool> thread_pool_;
  std::thread watcher_;
};

}  // namespace swarmsift
