#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <thread>

#include "support/program.hpp"

namespace swarmsift::testing {

/// Tests that need mpirun.
class OnRanks : public ::testing::Test {
 protected:
  void SetUp() override {
    if (program(1) == program()) GTEST_SKIP() << "this build has no MPI";
  }
};

/// The program in the background, with its trace in a small pipe. It stalls some 300 evaluations
/// after the last one that was read, so it cannot end before the test has done its harm.
class BackgroundJob {
 public:
  explicit BackgroundJob(const std::string& command) {
    const std::string trace = scratch_.path("trace");
    EXPECT_EQ(mkfifo(trace.c_str(), 0600), 0);
    pipe_ = open(trace.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    fcntl(pipe_, F_SETPIPE_SZ, 4096);
    std::string line = "exec " + command + " --trace " + trace + " </dev/null >" +
                       scratch_.path("out") + " 2>" + scratch_.path("err");
    std::string shell = "/bin/sh";
    std::string flag = "-c";
    const std::array<char*, 4> arguments{shell.data(), flag.data(), line.data(), nullptr};
    if (posix_spawn(&pid_, shell.c_str(), nullptr, nullptr, arguments.data(), environ) != 0) {
      throw std::runtime_error("cannot start " + command);
    }
  }
  ~BackgroundJob() {
    close(pipe_);
    if (has_ended()) return;
    for (const pid_t child : children()) kill(child, SIGKILL);
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;

  /// Throws if the job ends first, or hangs.
  template <class Condition>
  void wait_until(const Condition& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(200);
    for (bool ended = false; !holds(); ended = has_ended()) {
      if (ended || std::chrono::steady_clock::now() > deadline) {
        throw std::runtime_error("waited in vain: " + read_file(scratch_.path("err")));
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }

  void wait_for_evaluations(std::ptrdiff_t count) {
    wait_until([&] {
      read_trace(256);
      return std::count(trace_.begin(), trace_.end(), '\n') > count;
    });
  }

  void signal(int number) const { EXPECT_EQ(kill(pid_, number), 0); }

  void signal_rank(int rank, int number) const {
    const std::string mark = '\0' + ("OMPI_COMM_WORLD_RANK=" + std::to_string(rank)) + '\0';
    for (const pid_t child : children()) {
      const std::string variables = '\0' + read_file("/proc/" + std::to_string(child) + "/environ");
      if (variables.find(mark) != std::string::npos && kill(child, number) == 0) return;
    }
    ADD_FAILURE() << "there is no rank " << rank;
  }

  Outcome finish() {
    wait_until([&] {
      read_trace(4096);
      return has_ended();
    });
    return {WIFEXITED(status_) ? WEXITSTATUS(status_) : -1, read_file(scratch_.path("out")),
            read_file(scratch_.path("err"))};
  }

 private:
  bool has_ended() { return ended_ = ended_ || waitpid(pid_, &status_, WNOHANG) == pid_; }

  void read_trace(std::size_t most) {
    std::string bytes(most, '\0');
    const ssize_t count = read(pipe_, bytes.data(), most);
    if (count > 0) trace_.append(bytes, 0, static_cast<std::size_t>(count));
  }

  std::vector<pid_t> children() const {
    std::istringstream listed(run_shell("pgrep -P " + std::to_string(pid_)).out);
    return {std::istream_iterator<pid_t>(listed), {}};
  }

  Scratch scratch_;
  int pipe_ = -1;
  pid_t pid_ = 0;
  int status_ = 0;
  bool ended_ = false;
  std::string trace_;
};

/// Some 600 quick evaluations, and a held-out test.
inline const std::string short_search =
    "select data/sonar.csv --algorithm ap-pso-plain --evaluations 300 --no-early-stop --folds 3 "
    "--validate nested --outer-folds 2 ";

inline bool has_words(const std::string& text, const std::string& words) {
  return text.find(words) != std::string::npos;
}

}  // namespace swarmsift::testing
