#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "swarmsift/allowance.hpp"

namespace swarmsift {

/// A command's words, parted by spaces outside quotes, as a shell would but with no expansion.
/// Throws InputError if there are none, or a quote is left open.
std::vector<std::string> words_of_command(const std::string& command);

/// A user's program that answers each line with a line. It ends, with all that it started, when
/// this does or its thread does.
class Child {
 public:
  explicit Child(std::string command) : command_(std::move(command)) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { stop(); }

  const std::string& command() const { return command_; }

  /// Starts the program if it is not running, as after it exited with its last answer. Throws
  /// InputError, with the end of its standard error, if it gives no answer.
  std::string ask(std::string_view line, const Allowance& allowance);

  /// Ends it, so that the next question starts it afresh. Returns its status, as from `waitpid`.
  int stop();

 private:
  void start();
  /// Returns false if the program's output ended before a line did.
  bool exchange(std::string_view line, std::string& answer, const Allowance& allowance);
  [[noreturn]] void fail(int status) const;

  std::string command_;
  pid_t pid_ = 0;
  /// Our ends of its standard input, output and error.
  int input_ = -1;
  int output_ = -1;
  int errors_ = -1;
  std::string last_errors_;
};

}  // namespace swarmsift
