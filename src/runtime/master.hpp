#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <thread>

#include "runtime/journal.hpp"
#include "runtime/pool.hpp"
#include "runtime/step.hpp"
#include "swarmsift/runtime.hpp"

namespace swarmsift {

/// What all the steps of one Runtime share on rank 0.
class Master {
 public:
  struct Counts {
    std::atomic<std::size_t> evaluations = 0;
    std::atomic<std::size_t> from_cache = 0;
    std::atomic<std::size_t> from_checkpoint = 0;
    std::atomic<bool> stopped_early = false;
  };

  explicit Master(const RuntimeOptions& options);
  ~Master();
  Master(const Master&) = delete;
  Master& operator=(const Master&) = delete;

  Pool& pool() { return pool_; }
  Counts& counts() { return counts_; }
  const std::shared_ptr<Step>& job() const { return job_; }
  bool is_interrupted() const { return options_.interrupt != nullptr && *options_.interrupt; }

  /// Nothing may be running while the trial changes.
  void set_trial(const std::optional<Trial>& trial);
  bool in_trial() const { return trial_.has_value(); }
  Schedule schedule() const;
  StreamPolicy policy() const;
  /// Null if there is no checkpoint.
  Journal* journal() { return trial_ ? nullptr : journal_.get(); }

  /// Coordinating threads are limited, since each search in progress holds memory on every rank.
  bool try_take_coordinator();
  void release_coordinator() { ++spare_coordinators_; }
  /// Waits for one of as many turns as this rank has threads. Coordinators hold one while they
  /// evaluate, so that --threads still bounds the cores in use.
  std::unique_lock<std::mutex> take_turn(StreamId stream);

  /// Counts proposals that a search keeps in flight, or takes them off the count when negative.
  void add_width(std::ptrdiff_t proposals);
  /// Tells the user, once, if the searches have never been wide enough for all the workers.
  void check_width();

  void note(const std::string& text) { tell_once(options_.on_note, text); }
  Usage usage();

 private:
  void keep_house();
  void flush_files();
  void tell_once(const std::function<void(const std::string&)>& listener, const std::string& text);

  RuntimeOptions options_;
  double start_;
  std::uint64_t fresh_seed_;
  std::unique_ptr<Journal> journal_;
  std::shared_ptr<Step> job_;
  Pool pool_;
  Counts counts_;
  std::optional<Trial> trial_;
  std::atomic<std::ptrdiff_t> spare_coordinators_;
  std::vector<std::mutex> turns_;

  std::mutex mutex_;
  std::ptrdiff_t width_ = 0;
  std::ptrdiff_t widest_ = 0;
  bool width_checked_ = false;
  std::set<std::string> noted_;
  bool closing_ = false;
  std::condition_variable closed_;
  std::thread housekeeper_;
};

}  // namespace swarmsift
