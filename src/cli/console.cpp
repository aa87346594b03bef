#include "cli/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <initializer_list>

#include "core/wording.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t bar_cells = 24;
constexpr double longest_log_gap = 60.0;

std::string progress_words(const Progress& progress) {
  std::string words =
      fmt::format("{:3.0f}%  {}, {}", 100 * progress.share,
                  counted(progress.evaluations, "evaluation"), duration_text(progress.seconds));
  if (progress.share > 0.02 && progress.share < 1) {
    words +=
        fmt::format(", about {} left", duration_text(progress.seconds * (1 / progress.share - 1)));
  }
  return words;
}

// A signal handler can reach nothing but a global.
std::atomic<bool> stop_signalled = false;

}  // namespace

// Under mpirun, standard error is always a pipe, while standard output has a window's size exactly
// when it leads to the user's terminal.
std::size_t Console::window_width() const {
  winsize window{};
  return ioctl(launched_ ? STDOUT_FILENO : STDERR_FILENO, TIOCGWINSZ, &window) == 0 ? window.ws_col
                                                                                    : 0;
}

void Console::erase_bar() {
  if (std::exchange(bar_is_drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

void Console::note(const std::string& text) {
  const std::lock_guard lock(mutex_);
  erase_bar();
  std::fputs((printable(text) + "\n").c_str(), stderr);
}

void Console::show(const Progress& progress) {
  const std::lock_guard lock(mutex_);
  if (ended_) return;
  if (const std::size_t width = window_width(); width > 0) {
    const auto filled = static_cast<std::size_t>(progress.share * bar_cells);
    const std::string bar =
        fmt::format("[{:<{}}] {}", std::string(filled, '#'), bar_cells, progress_words(progress));
    std::fputs(fmt::format("\r{}\x1b[K", bar.substr(0, width - 1)).c_str(), stderr);
    bar_is_drawn_ = true;
  } else if (progress.seconds >= next_line_) {
    std::fputs((progress_words(progress) + "\n").c_str(), stderr);
    next_line_ = progress.seconds + std::min(progress.seconds, longest_log_gap);
  }
}

void Console::end_progress() {
  const std::lock_guard lock(mutex_);
  erase_bar();
  ended_ = true;
}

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
