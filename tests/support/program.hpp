#pragma once

// Runs the built program as a user would. Only the tests under tests/cli can include it.

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "io/json/json.hpp"

namespace swarmsift::testing {

/// A folder that is removed with its contents at the end of the test.
class Scratch {
 public:
  Scratch() : folder_((std::filesystem::temp_directory_path() / "swarmsift-XXXXXX").string()) {
    EXPECT_NE(mkdtemp(folder_.data()), nullptr);
  }
  ~Scratch() { std::filesystem::remove_all(folder_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(const std::string& name) const { return folder_ + "/" + name; }
  std::string write(const std::string& name, const std::string& text) const {
    std::ofstream(path(name), std::ios::binary) << text;
    return path(name);
  }

 private:
  std::string folder_;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;

  /// The lines of standard error that start with "swarmsift:".
  std::vector<std::string> errors() const {
    std::vector<std::string> found;
    std::istringstream lines(err);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("swarmsift:")) found.push_back(line);
    }
    return found;
  }
};

inline Outcome run_shell(const std::string& command) {
  const Scratch scratch;
  const std::string out = scratch.path("out");
  const std::string err = scratch.path("err");
  const int status = std::system(("(" + command + ") </dev/null >" + out + " 2>" + err).c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out), read_file(err)};
}

/// The start of a command line: the program on threads, or under mpirun on so many ranks.
inline std::string program([[maybe_unused]] int ranks = 0,
                           [[maybe_unused]] const std::string& mpirun_options = "") {
#ifdef SWARMSIFT_MPIRUN
  if (ranks > 0) {
    return SWARMSIFT_MPIRUN " --allow-run-as-root --oversubscribe " + mpirun_options + " -np " +
           std::to_string(ranks) + " " SWARMSIFT_PROGRAM " ";
  }
#endif
  return SWARMSIFT_PROGRAM " ";
}

inline Outcome run_program(const std::string& arguments, int ranks = 0) {
  return run_shell(program(ranks) + arguments);
}

/// Adds --json, and expects success.
inline Json run_json(const std::string& arguments, int ranks = 0) {
  const Outcome outcome = run_program(arguments + " --json", ranks);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return Json::parse(outcome.out);
}

/// A result without what depends on the workers and the clock.
inline Json answer_in(Json result) {
  for (const char* key : {"seconds", "workers", "reissued", "from_checkpoint", "options", "notes"})
    result.erase(key);
  if (result.contains("runs")) {
    for (Json& record : result["runs"]) record.erase("seconds");
  }
  return result;
}

/// Expects exit status 2, no result, and one message that holds `words`.
inline void expect_refusal(const std::string& arguments, const std::string& words, int ranks = 0) {
  const Outcome outcome = run_program(arguments, ranks);
  EXPECT_EQ(outcome.status, 2) << arguments;
  EXPECT_EQ(outcome.out, "") << arguments;
  ASSERT_EQ(outcome.errors().size(), 1U) << arguments << "\n" << outcome.err;
  EXPECT_NE(outcome.errors().front().find(words), std::string::npos) << outcome.err;
}

}  // namespace swarmsift::testing
