#include "core/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/wording.hpp"

namespace swarmsift {
namespace {

constexpr int cancel_check_milliseconds = 20;
constexpr std::size_t most_error_bytes = 600;
// Without a limit, a program that prints for ever would fill the memory.
constexpr std::size_t most_answer_bytes = std::size_t{1} << 30U;

/// Its ends are not passed on to other children.
std::array<int, 2> open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  return ends;
}

void close_end(int& end) {
  if (end >= 0) close(std::exchange(end, -1));
}

// Closes the end once there is no more to come.
void read_some(int& end, std::string& text) {
  std::array<char, 65'536> buffer;
  const ssize_t count = read(end, buffer.data(), buffer.size());
  if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
  if (count == 0) close_end(end);
}

// After `fork`, so only what is safe in a signal handler. The cause of a failure goes to `report`.
[[noreturn]] void become(char* const* arguments, const std::array<int, 3>& streams, int report) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  std::signal(SIGPIPE, SIG_DFL);
  for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
  execvp(arguments[0], arguments);
  const int cause = errno;
  _exit(write(report, &cause, sizeof cause) > 0 ? 127 : 126);
}

}  // namespace

std::vector<std::string> words_of_command(const std::string& command) {
  std::vector<std::string> words;
  char quote = 0;
  bool is_in_word = false;
  for (const char c : command) {
    const bool parts = quote == 0 && (c == ' ' || c == '\t' || c == '\n');
    if (!parts && !is_in_word) words.emplace_back();
    is_in_word = !parts;
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (!parts) {
      words.back() += c;
    }
  }
  if (words.empty()) throw InputError("the command is blank. Name a program.");
  if (quote != 0)
    throw InputError(fmt::format("the command {} leaves a quote open.", shown(command)));
  return words;
}

void Child::start() {
  std::vector<std::string> words = words_of_command(command_);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  // A write to a program that has exited must fail, and not end this one.
  sigset_t broken_pipe;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);

  const auto [its_input, input] = open_pipe();
  const auto [output, its_output] = open_pipe();
  const auto [errors, its_errors] = open_pipe();
  const auto [report, its_report] = open_pipe();
  const pid_t pid = fork();
  int cause = pid < 0 ? errno : 0;
  if (pid == 0) become(arguments.data(), {its_input, its_output, its_errors}, its_report);
  for (const int end : {its_input, its_output, its_errors, its_report}) close(end);
  while (read(report, &cause, sizeof cause) < 0 && errno == EINTR) continue;
  close(report);
  std::tie(pid_, input_, output_, errors_) = std::tuple(std::max(pid, 0), input, output, errors);
  for (const int end : {input_, errors_}) fcntl(end, F_SETFL, O_NONBLOCK);
  last_errors_.clear();
  if (cause == 0) return;
  stop();
  throw InputError(fmt::format(
      "cannot start {}: {}. No shell runs the command, so name a program that every node has.",
      shown(words[0]), std::strerror(cause)));
}

int Child::stop() {
  int status = 0;
  if (pid_ > 0) {
    kill(-pid_, SIGKILL);
    while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
    if (errors_ >= 0) read_some(errors_, last_errors_);
  }
  pid_ = 0;
  for (int* end : {&input_, &output_, &errors_}) close_end(*end);
  return status;
}

bool Child::exchange(std::string_view line, std::string& answer, const Allowance& allowance) {
  for (std::size_t searched = 0; answer.find('\n', searched) == std::string::npos;) {
    searched = answer.size();
    if (output_ < 0 || searched > most_answer_bytes) return !answer.empty();
    allowance.throw_if_cancelled();
    std::array<pollfd, 3> ends{
        {{line.empty() ? -1 : input_, POLLOUT}, {output_, POLLIN}, {errors_, POLLIN}}};
    if (poll(ends.data(), ends.size(), cancel_check_milliseconds) <= 0) continue;
    if (ends[0].revents != 0) {
      const ssize_t count = write(input_, line.data(), line.size());
      if (count > 0) line.remove_prefix(static_cast<std::size_t>(count));
      if (count < 0 && errno == EPIPE) line = {};
    }
    if (ends[1].revents != 0) read_some(output_, answer);
    if (ends[2].revents != 0) read_some(errors_, last_errors_);
    if (last_errors_.size() > 2 * most_error_bytes)
      last_errors_.erase(0, last_errors_.size() - most_error_bytes);
  }
  return true;
}

std::string Child::ask(std::string_view line, const Allowance& allowance) {
  while (true) {
    const bool is_fresh = pid_ == 0;
    if (is_fresh) start();
    std::string answer;
    try {
      if (exchange(line, answer, allowance)) return answer;
    } catch (const Stopped&) {
      stop();
      throw;
    }
    // Its streams close a moment before it has a status, and it may still be saying why.
    for (int waited = 0; waited < 50; ++waited) {
      siginfo_t ended{};
      if (waitid(P_PID, pid_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid != 0) break;
      poll(nullptr, 0, waited < 10 ? 1 : cancel_check_milliseconds);
    }
    const int status = stop();
    if (is_fresh || status != 0) fail(status);
  }
}

void Child::fail(int status) const {
  std::string_view said = last_errors_;
  said = said.substr(0, said.find_last_not_of(" \r\n") + 1);
  said.remove_prefix(said.size() - std::min(said.size(), most_error_bytes));
  std::string words(said);
  std::ranges::replace(words, '\n', ' ');
  throw InputError(fmt::format("the command {} gave no answer, and {}.{}", shown(command_),
                               WIFSIGNALED(status)
                                   ? fmt::format("ended by signal {}", WTERMSIG(status))
                                   : fmt::format("exited with status {}", WEXITSTATUS(status)),
                               words.empty() ? "" : " It said: " + words));
}

}  // namespace swarmsift
