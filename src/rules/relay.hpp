#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

#include "swarmsift/error.hpp"
#include "swarmsift/search.hpp"

namespace swarmsift::rules {

/// Lets sequential code score one batch after another within a single search. `Runtime::map` would
/// send the problem and prepare it again for each batch.
template <class Candidate, class Score>
class Relay final : public Search<Candidate, Score> {
 public:
  /// `run` drives the search that it is given, on a thread of the relay.
  explicit Relay(const std::function<void(Search<Candidate, Score>&)>& run)
      : running_(std::async(std::launch::async, [this, run] {
                   try {
                     run(*this);
                   } catch (...) {
                     close();
                     throw;
                   }
                   close();
                 }).share()) {}

  ~Relay() override {
    close();
    running_.wait();
  }

  /// Throws Stopped if the search was cut short, or whatever else ended it.
  std::vector<Score> score(std::vector<Candidate> candidates) {
    std::unique_lock lock(mutex_);
    batch_ = std::move(candidates);
    scores_.assign(batch_.size(), {});
    asked_ = told_ = 0;
    changed_.notify_all();
    changed_.wait(lock, [&] { return told_ == batch_.size() || closed_; });
    if (told_ == batch_.size()) return std::move(scores_);
    lock.unlock();
    running_.get();
    throw Stopped();
  }

  /// With no score outstanding it waits for the next batch, since giving none would end the search.
  std::optional<Proposal<Candidate, Score>> ask() override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return told_ < batch_.size() || closed_; });
    if (asked_ == batch_.size()) return std::nullopt;
    const std::size_t ticket = asked_++;
    return Proposal<Candidate, Score>{ticket, std::move(batch_[ticket]), std::nullopt};
  }

  void tell(std::size_t ticket, const Score& score, Verdict /*verdict*/) override {
    const std::lock_guard lock(mutex_);
    scores_[ticket] = score;
    ++all_told_;
    if (++told_ == batch_.size()) changed_.notify_all();
  }

  /// The number of batches is not known ahead, so this only creeps toward 1.
  double progress() const override {
    const auto told = static_cast<double>(all_told_);
    return told / (told + 300);
  }

 private:
  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Candidate> batch_;
  std::vector<Score> scores_;
  std::size_t asked_ = 0;
  std::size_t told_ = 0;
  std::size_t all_told_ = 0;
  bool closed_ = false;
  /// It comes last, so that its thread finds the other members ready.
  std::shared_future<void> running_;
};

}  // namespace swarmsift::rules
