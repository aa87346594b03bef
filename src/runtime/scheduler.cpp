#include "runtime/scheduler.hpp"

#include <algorithm>
#include <cmath>

#include "core/machine.hpp"

namespace swarmsift {
namespace {

// A batch holds about this much work, so that its messages cost little beside it.
constexpr double batch_seconds = 0.008;
// A running batch is overdue after so many times its expected time, plus the messages' delay.
constexpr double overdue_factor = 3.0;
constexpr double message_delay = 0.003;
constexpr double overdue_without_cost = 1.0;
// The pace from which a worker is only lent tasks, and that from which the user is told.
constexpr double slow_pace = 2.0;
constexpr double reported_pace = 2.5;

}  // namespace

Scheduler::Scheduler(const std::vector<int>& ranks, Outlet& outlet)
    : outlet_(outlet), active_(ranks.size()) {
  for (const int rank : ranks) workers_.push_back({.rank = rank});
}

void Scheduler::open(StreamId stream, StreamPolicy policy) { streams_[stream] = {policy}; }

void Scheduler::close(StreamId stream) {
  streams_.erase(stream);
  std::erase_if(unfinished_, [&](const auto& entry) { return entry.second.stream == stream; });
}

TaskId Scheduler::submit(StreamId stream, packed::Task task) {
  unfinished_[next_task_] = {stream, std::move(task)};
  queue_.push_back(next_task_);
  return next_task_++;
}

void Scheduler::restrict_to(std::size_t count) {
  active_ = count;
  for (Worker& worker : workers_) worker = {.rank = worker.rank, .held = worker.held};
}

bool Scheduler::is_slow(const Worker& worker) { return worker.log_pace > std::log(slow_pace); }

bool Scheduler::was_slow(std::size_t worker) const {
  const Worker& state = workers_[worker];
  const auto samples = static_cast<double>(state.samples);
  // A few costly candidates are no evidence, so the margin shrinks as the samples grow.
  return state.log_pace_sum > samples * std::log(reported_pace) + 0.5 * std::sqrt(samples) &&
         state.samples >= 3;
}

void Scheduler::learn_pace(Worker& worker, double ratio) {
  const double log_ratio = std::log(std::max(ratio, 0.1));
  worker.log_pace += 0.3 * (log_ratio - worker.log_pace);
  worker.log_pace_sum += log_ratio;
  ++worker.samples;
}

void Scheduler::learn(Worker& worker, const Report& report) {
  const auto found = streams_.find(report.stream);
  if (found == streams_.end()) return;
  Stream& stream = found->second;
  // An evaluation that was cancelled only shows that the worker is at least that slow.
  if (stream.cost &&
      report.wasted_seconds > *stream.cost * std::max(1.0, std::exp(worker.log_pace))) {
    learn_pace(worker, report.wasted_seconds / *stream.cost);
  }
  for (const Result& result : report.results) {
    if (stream.cost) learn_pace(worker, result.seconds / *stream.cost);
    learn_cost(report.stream, result.seconds, is_slow(worker) ? 0.2 : 1.0);
  }
}

void Scheduler::learn_cost(StreamId id, double seconds, double trust) {
  Stream& stream = streams_.at(id);
  const double mean = stream.cost.value_or(seconds);
  const double weight = trust * std::max(0.1, 1.0 / static_cast<double>(++stream.samples));
  stream.cost = std::max(mean + weight * (seconds - mean), 1e-9);
}

std::vector<TaskId> Scheduler::unfinished_of(const Held& held) const {
  std::vector<TaskId> tasks = held.tasks;
  std::erase_if(tasks, [&](TaskId task) { return !unfinished_.contains(task); });
  return tasks;
}

void Scheduler::requeue(const Held& held) {
  if (held.covered) return;
  const std::vector<TaskId> tasks = unfinished_of(held);
  queue_.insert(queue_.begin(), tasks.begin(), tasks.end());
}

std::vector<bool> Scheduler::receive(std::size_t worker, const Report& report, double now) {
  std::vector<bool> first;
  for (const Result& result : report.results) first.push_back(unfinished_.erase(result.task) > 0);

  // A worker answers in order, so this report also ends any earlier batch whose report was lost.
  Worker& state = workers_[worker];
  if (state.held.empty() || state.held.front().id > report.batch) return first;
  learn(state, report);
  while (!state.held.empty() && state.held.front().id <= report.batch) {
    if (!report.failure || state.held.front().id != report.batch) requeue(state.held.front());
    state.held.pop_front();
  }
  if (!state.held.empty()) state.held.front().since = now;
  return first;
}

void Scheduler::send(std::size_t worker, Held held) {
  held.id = next_batch_++;
  held.stream = unfinished_.at(held.tasks.front()).stream;
  Batch batch{.id = held.id, .stream = held.stream};
  for (const TaskId task : held.tasks) batch.tasks.emplace_back(task, unfinished_.at(task).task);
  workers_[worker].held.push_back(std::move(held));
  outlet_.send(worker, std::move(batch));
}

void Scheduler::cancel(std::size_t worker, Held& held) {
  held.cancelled = held.covered = true;
  outlet_.cancel(worker, held.id);
}

bool Scheduler::has_queued() {
  while (!queue_.empty() && !unfinished_.contains(queue_.front())) queue_.pop_front();
  return !queue_.empty();
}

void Scheduler::cancel_needless() {
  const auto is_unfinished = [&](TaskId task) { return unfinished_.contains(task); };
  for (std::size_t worker = 0; worker < workers_.size(); ++worker) {
    for (Held& held : workers_[worker].held) {
      if (!held.cancelled && std::none_of(held.tasks.begin(), held.tasks.end(), is_unfinished)) {
        cancel(worker, held);
      }
    }
  }
}

void Scheduler::give_queued(std::size_t worker, double now) {
  const StreamId stream = unfinished_.at(queue_.front()).stream;
  // No batch is so large that the others would have nothing running and nothing waiting.
  const double fair = static_cast<double>(unfinished_.size()) / static_cast<double>(3 * active_);
  const double size = std::min(fair, batch_seconds / streams_.at(stream).cost.value_or(never));
  Held held{.since = now};
  do {
    held.tasks.push_back(queue_.front());
    queue_.pop_front();
  } while (static_cast<double>(held.tasks.size() + 1) <= size && has_queued() &&
           unfinished_.at(queue_.front()).stream == stream);
  send(worker, std::move(held));
}

// A slow worker takes the task that is needed last, and that task also keeps its place in the
// queue. So the worker helps if it finishes in time, and nothing ever waits for it. Once all are
// lent it takes the oldest, whose borrower may be lost.
void Scheduler::lend(std::size_t worker, double now) {
  const auto unlent = std::find_if(queue_.rbegin(), queue_.rend(), [&](TaskId task) {
    return unfinished_.contains(task) && !unfinished_.at(task).lent;
  });
  const TaskId task = unlent != queue_.rend() ? *unlent : queue_.front();
  Unfinished& chosen = unfinished_.at(task);
  if (!streams_.at(chosen.stream).policy.reissue) return give_queued(worker, now);
  chosen.lent = true;
  send(worker, {.tasks = {task}, .since = now, .covered = true});
}

double Scheduler::expected_end(const Held& running) const {
  const auto stream = streams_.find(running.stream);
  if (stream == streams_.end() || !stream->second.cost) return never;
  return running.since + *stream->second.cost * static_cast<double>(running.tasks.size());
}

double Scheduler::running_seconds(std::size_t worker) const {
  if (is_idle(worker)) return 0.0;
  const Held& running = workers_[worker].held.front();
  return expected_end(running) - running.since;
}

void Scheduler::give_waiting_batches(double now) {
  if (!has_queued()) return;
  std::vector<std::pair<double, std::size_t>> soonest;
  for (std::size_t worker = 0; worker < active_; ++worker) {
    const Worker& state = workers_[worker];
    if (state.held.size() != 1 || state.held.front().covered || is_slow(state)) continue;
    const Held& running = state.held.front();
    const double end = expected_end(running);
    if (end < never &&
        now < running.since + overdue_factor * (end - running.since) + message_delay) {
      soonest.emplace_back(end, worker);
    }
  }
  std::sort(soonest.begin(), soonest.end());
  for (const auto& [end, worker] : soonest) {
    if (!has_queued() || !streams_.at(unfinished_.at(queue_.front()).stream).policy.prefetch)
      return;
    give_queued(worker, now);
  }
}

// When the idle `helper` may take over the batch at this place in the holder's line.
double Scheduler::due(const Worker& holder, std::size_t place, const Worker& helper) const {
  const Held& held = holder.held[place];
  if (held.covered || !streams_.at(held.stream).policy.reissue) return never;
  if (place > 0 && !is_slow(helper)) return held.since + message_delay / 3;
  const double expected = expected_end(held) - held.since;
  // With no cost to go by, or a slow helper, a repeat only guards against a frozen rank.
  if (expected == never || is_slow(helper)) {
    const double patience =
        overdue_without_cost + (expected < never ? overdue_factor * expected : 0);
    return holder.rank == 0 ? never : held.since + std::ldexp(patience, held.attempt);
  }
  return held.since + std::ldexp(overdue_factor * expected + message_delay, held.attempt);
}

// Gives the worker the overdue batch with the oldest task, or returns when the next falls due.
double Scheduler::repeat_overdue(std::size_t worker, double now) {
  double next_due = never;
  Held* oldest = nullptr;
  std::size_t oldest_holder = 0;
  for (std::size_t holder = 0; holder < workers_.size(); ++holder) {
    for (std::size_t place = 0; place < workers_[holder].held.size(); ++place) {
      Held& held = workers_[holder].held[place];
      const double time = due(workers_[holder], place, workers_[worker]);
      next_due = std::min(next_due, time);
      if (time <= now && (oldest == nullptr || held.tasks.front() < oldest->tasks.front())) {
        oldest = &held;
        oldest_holder = holder;
      }
    }
  }
  if (oldest == nullptr) return next_due;

  Held repeat{.tasks = unfinished_of(*oldest), .since = now, .attempt = oldest->attempt};
  if (oldest == &workers_[oldest_holder].held.front()) {
    oldest->covered = true;
    ++repeat.attempt;
    reissued_ += repeat.tasks.size();
  } else {
    cancel(oldest_holder, *oldest);
  }
  send(worker, std::move(repeat));
  return never;
}

double Scheduler::plan(double now) {
  cancel_needless();
  for (std::size_t worker = 0; worker < active_ && has_queued(); ++worker) {
    if (is_idle(worker) && !is_slow(workers_[worker])) give_queued(worker, now);
  }
  for (std::size_t worker = 0; worker < active_ && has_queued(); ++worker) {
    if (is_idle(worker)) lend(worker, now);
  }
  give_waiting_batches(now);

  double next_due = never;
  for (const bool slow : {false, true}) {
    for (std::size_t worker = 0; worker < active_; ++worker) {
      if (!is_idle(worker) || is_slow(workers_[worker]) != slow) continue;
      next_due = std::min(next_due, repeat_overdue(worker, now));
      if (is_idle(worker)) break;
    }
  }
  return next_due;
}

}  // namespace swarmsift
