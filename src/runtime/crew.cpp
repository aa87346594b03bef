#include "runtime/crew.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <list>
#include <new>

#include "runtime/clock.hpp"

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

/// What one thread shares with the crew. It outlives the crew if the thread does.
struct Crew::Desk {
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

Crew::Crew(const CrewSize& size, const std::function<void(Report)>& report) {
  try {
    while (threads_.size() < size.threads) {
      auto desk = std::make_shared<Desk>();
      desk->memory = size.memory_per_thread;
      desk->report = report;
      threads_.emplace_back([desk] { desk->serve(); });
      desks_.push_back(desk);
    }
  } catch (const std::system_error&) {
    dismiss();
    throw InputError("the system will not start so many threads. Lower --threads.");
  }
}

Crew::~Crew() { dismiss(); }

void Crew::dismiss() {
  for (const auto& desk : desks_) {
    const std::lock_guard lock(desk->mutex);
    desk->dismissed = true;
    for (Desk::Order& order : desk->orders) order.cancelled = true;
    desk->changed.notify_all();
  }
  const double deadline = now() + farewell_seconds;
  for (std::size_t i = 0; i < desks_.size(); ++i) {
    Desk& desk = *desks_[i];
    std::unique_lock lock(desk.mutex);
    const bool ended =
        desk.changed.wait_for(lock, Seconds(deadline - now()), [&] { return !desk.evaluating; });
    lock.unlock();
    ended ? threads_[i].join() : threads_[i].detach();
  }
}

void Crew::accept(Batch batch) {
  Desk& desk = *desks_.at(batch.thread);
  {
    const std::lock_guard lock(desk.mutex);
    desk.orders.emplace_back().batch = std::move(batch);
  }
  desk.changed.notify_all();
}

void Crew::cancel(std::size_t thread, BatchId batch) {
  Desk& desk = *desks_.at(thread);
  const std::lock_guard lock(desk.mutex);
  for (Desk::Order& order : desk.orders) {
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
