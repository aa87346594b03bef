#pragma once

#include <atomic>

namespace swarmsift {

/// From now on SIGINT, SIGTERM and SIGUSR1 only set the returned flag. A second SIGINT ends the
/// process.
const std::atomic<bool>& catch_stop_signals();

/// SIGINT and SIGTERM end the process again.
void release_stop_signals();

/// From now on a write to a pipe that nobody reads fails, instead of ending the process.
void outlive_closed_pipes();

}  // namespace swarmsift
