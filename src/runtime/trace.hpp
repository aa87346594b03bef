#pragma once

#include <cstddef>
#include <fstream>
#include <string>
#include <vector>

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

/// Sums each worker's busy time in equal slices. Whenever time outgrows the slices they double in
/// length, so the memory is fixed however long the work goes on.
class TimelineRecorder {
 public:
  static constexpr std::size_t most_slices = 512;

  explicit TimelineRecorder(std::size_t workers);

  /// Time before 0 is left out, and so are further workers.
  void add(std::size_t worker, double start, double seconds);
  /// The slices that begin before `end`.
  Timeline until(double end);

 private:
  void make_room(double seconds);

  double slice_seconds_ = 1e-6;
  std::vector<std::vector<double>> busy_seconds_;
};

}  // namespace swarmsift
