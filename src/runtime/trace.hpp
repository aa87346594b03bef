#pragma once

#include <fstream>
#include <string>

#include "runtime/messages.hpp"
#include "swarmsift/usage.hpp"

namespace swarmsift {

/// A CSV file with a line for each evaluation whose answer was used.
class Trace {
 public:
  /// An existing file is replaced at the first line, so that a refused call leaves it alone.
  explicit Trace(std::string path);

  /// `end` is in seconds since the job began.
  void add(double end, const WorkerUsage& worker, const std::string& step, const Result& result);
  /// Returns false if anything could not be written.
  bool flush() { return file_.flush().good(); }

 private:
  std::string path_;
  std::ofstream file_;
};

}  // namespace swarmsift
