#include "cli/signals.hpp"

#include <csignal>
#include <initializer_list>

namespace swarmsift {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> stop_signalled = false;

}  // namespace

const std::atomic<bool>& catch_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) {
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { stop_signalled = true; };
    action.sa_flags = SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0);
    sigaction(signal, &action, nullptr);
  }
  // A file that outgrows its limit then fails like one on a full disk, and the job goes on.
  std::signal(SIGXFSZ, SIG_IGN);
  return stop_signalled;
}

void release_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
}

void outlive_closed_pipes() { std::signal(SIGPIPE, SIG_IGN); }

}  // namespace swarmsift
