#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/packed.hpp"

namespace swarmsift {

/// One call of `run` or `map`, with its problem.
using StreamId = std::uint64_t;
using TaskId = std::uint64_t;
using BatchId = std::uint64_t;

/// A problem on one rank. The first thread that needs it unpacks and prepares it.
class LiveProblem {
 public:
  explicit LiveProblem(packed::Problem problem) : packed_(std::move(problem)) {}

  const packed::Problem& packed() const { return packed_; }
  const packed::Evaluator& evaluator() {
    const std::lock_guard lock(mutex_);
    if (!evaluator_) evaluator_ = packed_.unpack(packed_);
    return evaluator_;
  }

 private:
  packed::Problem packed_;
  std::mutex mutex_;
  packed::Evaluator evaluator_;
};

/// Tasks of one stream for one evaluating thread, which answers with one Report.
struct Batch {
  BatchId id = 0;
  StreamId stream = 0;
  std::size_t thread = 0;
  /// A study's straggler stretches each evaluation by this factor.
  double slowdown = 1.0;
  std::vector<std::pair<TaskId, packed::Task>> tasks;
  /// The transport sends it ahead, once for each rank.
  std::shared_ptr<LiveProblem> problem;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, id, stream, thread, slowdown, tasks);
  }
};

struct Result {
  TaskId task = 0;
  packed::Answer answer;
  double seconds = 0.0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, task, answer, seconds);
  }
};

struct Failure {
  std::string message;
  bool is_input_error = false;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, message, is_input_error);
  }
};

struct Report {
  BatchId batch = 0;
  StreamId stream = 0;
  std::size_t thread = 0;
  /// Fewer than the batch's tasks if it was cancelled or failed.
  std::vector<Result> results;
  /// Spent on an evaluation that was cancelled part of the way.
  double wasted_seconds = 0.0;
  std::optional<Failure> failure;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, batch, stream, thread, results, wasted_seconds, failure);
  }
};

}  // namespace swarmsift
