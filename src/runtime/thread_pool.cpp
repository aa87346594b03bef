#include "runtime/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <list>
#include <new>

#include "core/machine.hpp"

namespace swarmsift {
namespace {

constexpr double farewell_seconds = 0.5;
constexpr double longest_nap = 0.02;

Report work_through(const Batch& batch, const Allowance& allowance) {
  Report report{.batch = batch.id, .stream = batch.stream, .thread = batch.thread};
  double started = now();
  try {
    for (const auto& [id, task] : batch.tasks) {
      allowance.throw_if_cancelled();
      const packed::Evaluator& evaluate = batch.problem->evaluator();
      started = now();
      packed::Answer answer = evaluate(task, allowance);
      sleep_unless_cancelled((batch.slowdown - 1) * (now() - started), allowance);
      report.results.push_back({id, std::move(answer), now() - started});
      started = now();
    }
  } catch (const InputError& error) {
    report.failure = {error.what(), true};
  } catch (const std::bad_alloc&) {
    report.failure = {"out of memory. Lower --memory or --threads.", false};
  } catch (const std::exception& error) {
    report.failure = {error.what(), false};
  } catch (...) {
    report.failure = {"an evaluation threw something that is no std::exception", false};
  }
  if (report.failure && *allowance.cancelled) {
    report.failure.reset();
    report.wasted_seconds = now() - started;
  }
  return report;
}

}  // namespace

/// What one thread shares with the thread pool. It outlives the thread pool if the thread does.
struct ThreadPool::WorkQueue {
  struct Order {
    Batch batch;
    std::atomic<bool> cancelled = false;
  };

  std::size_t memory = 0;
  std::function<void(Report)> report;
  std::mutex mutex;
  std::condition_variable changed;
  std::list<Order> orders;
  bool dismissed = false;
  bool evaluating = false;

  void serve() {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return dismissed || !orders.empty(); });
      if (dismissed) return;
      const Order& order = orders.front();
      evaluating = true;
      lock.unlock();
      Report done = work_through(order.batch, {memory, &order.cancelled});
      lock.lock();
      evaluating = false;
      orders.pop_front();
      changed.notify_all();
      if (dismissed) return;
      lock.unlock();
      report(std::move(done));
      lock.lock();
    }
  }
};

ThreadPool::ThreadPool(const ThreadPoolSize& size, const std::function<void(Report)>& report) {
  try {
    while (threads_.size() < size.threads) {
      auto queue = std::make_shared<WorkQueue>();
      queue->memory = size.memory_per_thread;
      queue->report = report;
      threads_.emplace_back([queue] { queue->serve(); });
      queues_.push_back(queue);
    }
  } catch (const std::system_error&) {
    dismiss();
    throw InputError("the system will not start so many threads. Lower --threads.");
  }
}

ThreadPool::~ThreadPool() { dismiss(); }

void ThreadPool::dismiss() {
  for (const auto& queue : queues_) {
    const std::lock_guard lock(queue->mutex);
    queue->dismissed = true;
    for (WorkQueue::Order& order : queue->orders) order.cancelled = true;
    queue->changed.notify_all();
  }
  const double deadline = now() + farewell_seconds;
  for (std::size_t i = 0; i < queues_.size(); ++i) {
    WorkQueue& queue = *queues_[i];
    std::unique_lock lock(queue.mutex);
    const bool ended =
        queue.changed.wait_for(lock, Seconds(deadline - now()), [&] { return !queue.evaluating; });
    lock.unlock();
    ended ? threads_[i].join() : threads_[i].detach();
  }
}

void ThreadPool::accept(Batch batch) {
  WorkQueue& queue = *queues_.at(batch.thread);
  {
    const std::lock_guard lock(queue.mutex);
    queue.orders.emplace_back().batch = std::move(batch);
  }
  queue.changed.notify_all();
}

void ThreadPool::cancel(std::size_t thread, BatchId batch) {
  WorkQueue& queue = *queues_.at(thread);
  const std::lock_guard lock(queue.mutex);
  for (WorkQueue::Order& order : queue.orders) {
    if (order.batch.id == batch) order.cancelled = true;
  }
}

void sleep_unless_cancelled(double seconds, const Allowance& allowance) {
  const double end = now() + seconds;
  for (double left = seconds; left > 0; left = end - now()) {
    allowance.throw_if_cancelled();
    std::this_thread::sleep_for(Seconds(std::min(left, longest_nap)));
  }
}

}  // namespace swarmsift
