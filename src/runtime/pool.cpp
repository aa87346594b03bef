#include "runtime/pool.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/machine.hpp"

namespace swarmsift {
namespace {

constexpr double trivial_seconds = 10e-6;
constexpr double longest_drain = 2.0;

}  // namespace

Pool::Pool(const RuntimeOptions& options)
    : cluster_(options.cluster),
      start_(now()),
      topology_(cluster_ != nullptr ? cluster_->places() : std::vector{Place::here()}, options),
      scheduler_(topology_.worker_ranks(), *this),
      alarm_(never) {
  if (!options.trace.empty()) trace_.emplace(options.trace);
  thread_pool_ = std::make_unique<ThreadPool>(
      topology_.thread_pools.front(), [this](Report report) { receive(0, std::move(report)); });
  if (cluster_ != nullptr) {
    cluster_->connect(topology_.thread_pools,
                      [this](int rank, Report report) { receive(rank, std::move(report)); });
  }
  watcher_ = std::thread([this] { watch_for_overdue(); });
}

Pool::~Pool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  alarm_moved_.notify_all();
  watcher_.join();
  if (cluster_ != nullptr) cluster_->disconnect();
  thread_pool_.reset();
}

StreamId Pool::open(std::shared_ptr<LiveProblem> problem, StreamPolicy policy, std::string step) {
  auto mailbox = std::make_shared<Mailbox>();
  mailbox->problem = std::move(problem);
  mailbox->step = std::move(step);
  const std::lock_guard lock(mutex_);
  mailboxes_[next_stream_] = std::move(mailbox);
  scheduler_.open(next_stream_, policy);
  return next_stream_++;
}

void Pool::close(StreamId stream) {
  const std::lock_guard lock(mutex_);
  scheduler_.close(stream);
  mailboxes_.erase(stream);
  plan();
  if (cluster_ != nullptr) cluster_->retire(stream);
}

TaskId Pool::submit(StreamId stream, std::vector<packed::Task> tasks) {
  const std::lock_guard lock(mutex_);
  TaskId last = 0;
  for (packed::Task& task : tasks) last = scheduler_.submit(stream, std::move(task));
  plan();
  return last + 1 - tasks.size();
}

std::vector<Result> Pool::collect(StreamId stream, double patience) {
  std::unique_lock lock(mutex_);
  Mailbox& mailbox = *mailboxes_.at(stream);
  mailbox.filled.wait_for(lock, Seconds(patience),
                          [&] { return mailbox.failure || !mailbox.results.empty(); });
  if (mailbox.failure && mailbox.failure->is_input_error)
    throw InputError(mailbox.failure->message);
  if (mailbox.failure) throw std::runtime_error(mailbox.failure->message);
  return std::exchange(mailbox.results, {});
}

bool Pool::is_trivial(StreamId stream) {
  const std::lock_guard lock(mutex_);
  return !trial_ && scheduler_.cost(stream).value_or(never) < trivial_seconds;
}

std::vector<Result> Pool::evaluate_here(StreamId stream, const std::vector<packed::Task>& tasks) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Mailbox> mailbox = mailboxes_.at(stream);
  lock.unlock();
  const ThreadPoolSize& thread_pool = topology_.thread_pools.front();
  const packed::Evaluator& evaluate = mailbox->problem->evaluator();
  std::vector<Result> results;
  double time = now();
  for (const packed::Task& task : tasks) {
    packed::Answer answer = evaluate(task, {.memory = thread_pool.memory_per_thread});
    const double started = std::exchange(time, now());
    results.push_back({results.size(), std::move(answer), time - started});
  }

  lock.lock();
  WorkerUsage& worker = topology_.workers[topology_.worker_at(0, stream % thread_pool.threads)];
  for (const Result& result : results) {
    scheduler_.learn_cost(stream, result.seconds);
    ++worker.evaluations;
    worker.busy_seconds += result.seconds;
    if (trace_) trace_->add(time - start_, worker, mailbox->step, result);
  }
  return results;
}

void Pool::send(std::size_t worker, Batch batch) {
  const WorkerUsage& to = topology_.workers[worker];
  batch.thread = to.thread;
  batch.problem = mailboxes_.at(batch.stream)->problem;
  if (trial_ && worker + trial_->stragglers >= trial_->workers) batch.slowdown = trial_->slowdown;
  to.rank == 0 ? thread_pool_->accept(std::move(batch)) : cluster_->send(to.rank, std::move(batch));
}

void Pool::cancel(std::size_t worker, BatchId batch) {
  const WorkerUsage& to = topology_.workers[worker];
  to.rank == 0 ? thread_pool_->cancel(to.thread, batch)
               : cluster_->cancel(to.rank, to.thread, batch);
}

void Pool::receive(int rank, Report report) {
  std::unique_lock lock(mutex_);
  if (closing_) return;
  const double time = now();
  const std::size_t index = topology_.worker_at(rank, report.thread);
  const std::vector<bool> first = scheduler_.receive(index, report, time);
  plan();

  WorkerUsage& worker = topology_.workers[index];
  double batch_time = report.wasted_seconds;
  for (const Result& result : report.results) batch_time += result.seconds;
  worker.busy_seconds += batch_time;
  if (timeline_) timeline_->add(index, time - timeline_start_ - batch_time, batch_time);
  const auto found = mailboxes_.find(report.stream);
  if (found == mailboxes_.end()) return;

  const std::shared_ptr<Mailbox> mailbox = found->second;
  double end = time - start_ - batch_time;
  for (std::size_t i = 0; i < first.size(); ++i) {
    end += report.results[i].seconds;
    if (!first[i]) continue;
    ++worker.evaluations;
    if (trace_) trace_->add(end, worker, mailbox->step, report.results[i]);
    mailbox->results.push_back(std::move(report.results[i]));
  }
  if (report.failure && !mailbox->failure) {
    if (!report.failure->is_input_error) {
      report.failure->message =
          fmt::format("rank {} on {}: {}", rank, worker.host, report.failure->message);
    }
    mailbox->failure = std::move(report.failure);
  }
  lock.unlock();
  mailbox->filled.notify_one();
}

void Pool::plan() {
  const double due = scheduler_.plan(now());
  if (cluster_ != nullptr) cluster_->set_batch_seconds(scheduler_.running_seconds(0));
  if (due < alarm_) {
    alarm_ = due;
    alarm_moved_.notify_one();
  }
}

void Pool::watch_for_overdue() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    if (now() >= alarm_) alarm_ = scheduler_.plan(now());
    alarm_moved_.wait_for(lock, Seconds(std::min(alarm_ - now(), 60.0)));
  }
}

void Pool::set_trial(const std::optional<Trial>& trial) {
  std::unique_lock lock(mutex_);
  const double deadline = now() + longest_drain;
  for (std::size_t worker = 0; worker < size(); ++worker) {
    while (!scheduler_.is_idle(worker) && now() < deadline) {
      lock.unlock();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      lock.lock();
    }
  }
  trial_ = trial;
  scheduler_.restrict_to(trial ? trial->workers : size());
}

void Pool::begin_timeline(std::size_t workers) {
  const std::lock_guard lock(mutex_);
  timeline_.emplace(workers);
  timeline_start_ = now();
}

Timeline Pool::end_timeline(double seconds) {
  const std::lock_guard lock(mutex_);
  return std::exchange(timeline_, std::nullopt).value().until(seconds);
}

Usage Pool::usage(double patience) {
  const std::vector<int> silent =
      cluster_ != nullptr ? cluster_->silent_ranks(patience) : std::vector<int>();
  const std::lock_guard lock(mutex_);
  const std::size_t count = trial_ ? trial_->workers : size();
  Usage usage{.reissued = scheduler_.reissued(), .oversubscribed = topology_.oversubscribes(count)};
  for (std::size_t index = 0; index < count; ++index) {
    WorkerUsage& worker = usage.workers.emplace_back(topology_.workers[index]);
    if (scheduler_.was_slow(index)) worker.health = Health::slow;
    if (std::count(silent.begin(), silent.end(), worker.rank) > 0) worker.health = Health::lost;
  }
  return usage;
}

bool Pool::flush_trace() {
  const std::lock_guard lock(mutex_);
  return !trace_ || trace_->flush();
}

}  // namespace swarmsift
