#include "swarmsift/runtime.hpp"

#include <fmt/core.h>

#include <exception>

#include "core/hash.hpp"
#include "core/machine.hpp"
#include "runtime/driver.hpp"
#include "runtime/master.hpp"

namespace swarmsift {
namespace {

/// One call of `for_each`. The calling thread takes part, so nested loops cannot deadlock.
class Loop {
 public:
  using Body = std::function<void(std::size_t, const std::shared_ptr<Step>&)>;

  Loop(Master& master, Step& step, std::string_view name, std::size_t count, Body body)
      : master_(master),
        scope_(step.reseeded(step.seed())),
        name_(name),
        count_(count),
        body_(std::move(body)) {}

  void run() {
    work(true);
    for (std::thread& helper : helpers_) helper.join();
    if (error_) std::rethrow_exception(error_);
  }

 private:
  void recruit() {
    while (helpers_.size() + 1 < count_ - next_ && master_.try_take_coordinator()) {
      helpers_.emplace_back([this] {
        work(false);
        master_.release_coordinator();
      });
    }
  }

  // The time that is left is shared among the waves of bodies that are left.
  std::shared_ptr<Step> begin_next() {
    const std::size_t waves = (count_ - next_ + helpers_.size()) / (helpers_.size() + 1);
    const double deadline = now() + (scope_->deadline() - now()) / static_cast<double>(waves);
    return scope_->child(fmt::format("{} {}", name_, ++next_), 1.0 / static_cast<double>(count_),
                         deadline);
  }

  void work(bool is_caller) {
    std::unique_lock lock(mutex_);
    while (next_ < count_ && !error_) {
      try {
        if (is_caller) recruit();
        const std::size_t index = next_;
        const std::shared_ptr<Step> step = begin_next();
        lock.unlock();
        body_(index, step);
        step->advance(1.0);
        lock.lock();
      } catch (...) {
        if (!lock) lock.lock();
        if (!error_) error_ = std::current_exception();
        scope_->abandon();
      }
    }
  }

  Master& master_;
  std::shared_ptr<Step> scope_;
  std::string_view name_;
  std::size_t count_;
  Body body_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::exception_ptr error_;
  std::vector<std::thread> helpers_;
};

Usage usage_between(const Usage& before, Usage after) {
  after.evaluations -= before.evaluations;
  after.from_cache -= before.from_cache;
  after.from_checkpoint -= before.from_checkpoint;
  after.reissued -= before.reissued;
  for (std::size_t worker = 0; worker < after.workers.size(); ++worker) {
    after.workers[worker].evaluations -= before.workers[worker].evaluations;
    after.workers[worker].busy_seconds -= before.workers[worker].busy_seconds;
  }
  return after;
}

}  // namespace

Runtime::Runtime(const RuntimeOptions& options)
    : master_(std::make_shared<Master>(options)), step_(master_->job()) {}

Runtime::Runtime(std::shared_ptr<Master> master, std::shared_ptr<Step> step)
    : master_(std::move(master)), step_(std::move(step)) {}

std::shared_ptr<ProblemStream> Runtime::open_stream(packed::Problem problem) const {
  return std::make_shared<ProblemStream>(*master_, *step_, std::move(problem));
}

bool Runtime::drive(packed::Search& search, ProblemStream& stream, bool is_search,
                    double share) const {
  return Driver(*master_, *step_, search, stream, is_search, share).run();
}

void Runtime::for_each(std::string_view name, std::size_t count,
                       const std::function<void(std::size_t, const Runtime&)>& body) const {
  Loop(*master_, *step_, name, count, [&](std::size_t index, const std::shared_ptr<Step>& step) {
    body(index, Runtime(master_, step));
  }).run();
}

Runtime Runtime::step(std::string_view name, double from, double to) const {
  return {master_, step_->child(name, to - from, step_->time_at(to))};
}

Runtime Runtime::with_seed(std::uint64_t seed) const { return {master_, step_->reseeded(seed)}; }

Runtime Runtime::without_time_limit() const { return {master_, step_->unlimited()}; }

std::uint64_t Runtime::seed() const { return step_->seed(); }

Random Runtime::random(std::string_view purpose) const {
  return Random(hash_bytes(purpose, seed()));
}

Usage Runtime::measure(const Trial& trial, const std::function<void(const Runtime&)>& body) const {
  if (trial.workers == 0 || trial.workers > worker_count()) {
    throw InputError(fmt::format("a trial wants {} workers, but there are {}. Start more ranks.",
                                 trial.workers, worker_count()));
  }
  master_->set_trial(trial);
  Usage used;
  try {
    const Usage before = usage();
    master_->pool().begin_timeline(trial.workers);
    const double start = now();
    body(*this);
    const double seconds = now() - start;
    used = usage_between(before, usage());
    used.seconds = seconds;
  } catch (...) {
    master_->set_trial(std::nullopt);
    throw;
  }
  master_->set_trial(std::nullopt);
  // Only now have the workers reported the evaluations that the end cut off.
  used.timeline = master_->pool().end_timeline(used.seconds);
  return used;
}

void Runtime::note(const std::string& text) const { master_->note(text); }

Schedule Runtime::schedule() const { return master_->schedule(); }

std::size_t Runtime::worker_count() const { return master_->pool().size(); }

bool Runtime::has_time_limit() const { return step_->deadline() != never; }

bool Runtime::must_stop() const {
  const bool stop =
      master_->is_interrupted() || step_->is_abandoned() || now() >= step_->deadline();
  // A job that is told so leaves work undone, even if none of its searches is cut short.
  if (stop) master_->counts().stopped_early = true;
  return stop;
}

Usage Runtime::usage() const { return master_->usage(); }

}  // namespace swarmsift
