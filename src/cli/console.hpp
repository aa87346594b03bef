#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "swarmsift/runtime.hpp"

namespace swarmsift {

/// Notes and progress on standard error: a bar on a terminal, and a line now and then in a log.
class Console {
 public:
  Console() = default;
  ~Console() { end_progress(); }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  /// Whether this is one of several ranks.
  void set_launched(bool launched) { launched_ = launched; }
  void note(const std::string& text);
  void show(const Progress& progress);
  /// Takes the bar away, for good.
  void end_progress();

 private:
  std::size_t window_width() const;
  void erase_bar();

  bool launched_ = false;
  std::mutex mutex_;
  bool bar_is_drawn_ = false;
  bool ended_ = false;
  double next_line_ = 2.0;
};

/// From now on SIGINT, SIGTERM and SIGUSR1 only set the returned flag. A second SIGINT ends the
/// process.
const std::atomic<bool>& catch_stop_signals();

/// SIGINT and SIGTERM end the process again.
void release_stop_signals();

/// From now on a write to a pipe that nobody reads fails, instead of ending the process.
void outlive_closed_pipes();

}  // namespace swarmsift
