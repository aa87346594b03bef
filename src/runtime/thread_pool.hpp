#pragma once

#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "runtime/cluster.hpp"
#include "runtime/messages.hpp"

namespace swarmsift {

/// The evaluating threads of one rank. Each works through its own batches in order, and answers
/// every one, also if it was cancelled.
class ThreadPool {
 public:
  /// `report` is called from the thread pool's threads, and never after the destructor has
  /// returned.
  ThreadPool(const ThreadPoolSize& size, const std::function<void(Report)>& report);
  /// Cancels all work. A thread whose evaluation ignores that is left to end by itself.
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  void accept(Batch batch);
  void cancel(std::size_t thread, BatchId batch);

 private:
  struct WorkQueue;
  void dismiss();

  std::vector<std::shared_ptr<WorkQueue>> queues_;
  std::vector<std::thread> threads_;
};

/// Sleeps, or throws Stopped as soon as the evaluation is cancelled.
void sleep_unless_cancelled(double seconds, const Allowance& allowance);

}  // namespace swarmsift
