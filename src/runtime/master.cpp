#include "runtime/master.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "core/machine.hpp"

namespace swarmsift {
namespace {

constexpr auto housekeeping_period = std::chrono::milliseconds(250);
constexpr double roll_call_seconds = 2.0;
// After SIGTERM, mpirun leaves one second before it kills every rank.
constexpr double hurried_roll_call_seconds = 0.2;

std::unique_ptr<Journal> open_journal(const RuntimeOptions& options, std::uint64_t fresh_seed) {
  if (options.checkpoint.empty()) return nullptr;
  if (options.schedule == Schedule::async) {
    throw InputError(
        "--checkpoint replays a run, which --schedule async cannot repeat. Use ordered or sync.");
  }
  std::map<std::string, std::string> identity = options.identity;
  identity[arithmetic_key] = arithmetic();
  return std::make_unique<Journal>(options.checkpoint, identity, options.seed, fresh_seed);
}

}  // namespace

Master::Master(const RuntimeOptions& options)
    : options_(options),
      start_(now()),
      fresh_seed_(std::random_device()() % 1'000'000'000),
      journal_(open_journal(options, fresh_seed_)),
      job_(std::make_shared<Step>(journal_ ? journal_->seed() : options.seed.value_or(fresh_seed_),
                                  start_ + options.time_limit.value_or(never))),
      pool_(options),
      spare_coordinators_(std::clamp<std::size_t>(2 * pool_.size(), 5, 256)),
      turns_(pool_.local_size()) {
  if (journal_ && journal_->restored_count() > 0) {
    note(fmt::format("Resuming from {}: {} evaluations are done, with seed {}.", options.checkpoint,
                     journal_->restored_count(), journal_->seed()));
  }
  if (schedule() != Schedule::async && !has_fma()) {
    note(fmt::format(
        "{} has no FMA instructions, so this seed may give another result than on most machines.",
        host_name()));
  }
  housekeeper_ = std::thread([this] { keep_house(); });
}

Master::~Master() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  closed_.notify_all();
  housekeeper_.join();
}

void Master::keep_house() {
  std::unique_lock lock(mutex_);
  while (!closed_.wait_for(lock, housekeeping_period, [&] { return closing_; })) {
    if (options_.on_progress) {
      options_.on_progress({job_->progress(), counts_.evaluations, now() - start_});
    }
    lock.unlock();
    flush_files();
    lock.lock();
  }
}

void Master::flush_files() {
  const auto report = [&](std::string_view what, const std::string& path) {
    tell_once(options_.on_failed_file ? options_.on_failed_file : options_.on_note,
              fmt::format("Cannot write the {} {}. Is the disk full? The job goes on without it.",
                          what, path));
  };
  if (journal_ && !journal_->flush()) report("checkpoint", options_.checkpoint);
  if (!pool_.flush_trace()) report("trace", options_.trace);
}

void Master::set_trial(const std::optional<Trial>& trial) {
  pool_.set_trial(trial);
  trial_ = trial;
}

Schedule Master::schedule() const { return trial_ ? trial_->schedule : schedule_of(options_); }

StreamPolicy Master::policy() const {
  if (schedule() == Schedule::sync) return {.prefetch = false, .reissue = false};
  return {.prefetch = true, .reissue = trial_ ? trial_->reissue : options_.reissue};
}

bool Master::try_take_coordinator() {
  if (--spare_coordinators_ >= 0) return true;
  ++spare_coordinators_;
  return false;
}

std::unique_lock<std::mutex> Master::take_turn(StreamId stream) {
  for (std::mutex& turn : turns_) {
    if (std::unique_lock lock(turn, std::try_to_lock); lock) return lock;
  }
  return std::unique_lock(turns_[stream % turns_.size()]);
}

void Master::add_width(std::ptrdiff_t proposals) {
  const std::lock_guard lock(mutex_);
  width_ += proposals;
  widest_ = std::max(widest_, width_);
}

void Master::check_width() {
  std::unique_lock lock(mutex_);
  if (trial_ || std::exchange(width_checked_, true)) return;
  const auto widest = static_cast<std::size_t>(widest_);
  lock.unlock();
  if (widest >= pool_.size()) return;
  note(fmt::format(
      "There are {} workers, but this search has work for only {} at a time, so some stay idle. "
      "Raise --particles to {} if it is a swarm, or raise --runs.",
      pool_.size(), widest, 2 * pool_.size()));
}

void Master::tell_once(const std::function<void(const std::string&)>& listener,
                       const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (listener && noted_.insert(text).second) listener(text);
}

Usage Master::usage() {
  const double seconds = now() - start_;
  flush_files();
  Usage usage = pool_.usage(is_interrupted() ? hurried_roll_call_seconds : roll_call_seconds);
  usage.seconds = seconds;
  usage.evaluations = counts_.evaluations;
  usage.from_cache = counts_.from_cache;
  usage.from_checkpoint = counts_.from_checkpoint;
  usage.stopped_early = counts_.stopped_early;
  return usage;
}

}  // namespace swarmsift
