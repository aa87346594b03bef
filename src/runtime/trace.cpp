#include "runtime/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/files.hpp"

namespace swarmsift {

Trace::Trace(std::string path) : path_(std::move(path)) { check_writable(path_); }

void Trace::add(double end, const WorkerUsage& worker, const std::string& step,
                const Result& result) {
  if (!file_.is_open()) {
    file_.open(path_);
    file_ << "time,rank,score,thread,seconds,step\n";
  }
  const std::optional<double>& value = result.answer.value;
  file_ << fmt::format("{:.6f},{},{},{},{:.6f},{}\n", end, worker.rank,
                       value ? fmt::format("{}", *value) : "", worker.thread, result.seconds, step);
}

TimelineRecorder::TimelineRecorder(std::size_t workers)
    : busy_seconds_(workers, std::vector<double>(most_slices)) {}

void TimelineRecorder::make_room(double seconds) {
  while (seconds >= slice_seconds_ * most_slices) {
    slice_seconds_ *= 2;
    for (std::vector<double>& slices : busy_seconds_) {
      for (std::size_t i = 0; i < most_slices; ++i) {
        slices[i] = i < most_slices / 2 ? slices[2 * i] + slices[2 * i + 1] : 0.0;
      }
    }
  }
}

void TimelineRecorder::add(std::size_t worker, double start, double seconds) {
  if (worker >= busy_seconds_.size()) return;
  const double from = std::max(start, 0.0);
  const double to = start + seconds;
  make_room(to);
  for (auto i = static_cast<std::size_t>(from / slice_seconds_); i < most_slices; ++i) {
    const double begin = static_cast<double>(i) * slice_seconds_;
    if (begin >= to) break;
    busy_seconds_[worker][i] += std::min(to, begin + slice_seconds_) - std::max(from, begin);
  }
}

Timeline TimelineRecorder::until(double end) {
  make_room(end);
  const auto count = static_cast<std::size_t>(std::ceil(end / slice_seconds_));
  Timeline timeline{.slice_seconds = slice_seconds_};
  for (const std::vector<double>& slices : busy_seconds_) {
    std::vector<float>& shares = timeline.busy.emplace_back(count);
    for (std::size_t i = 0; i < count; ++i) {
      // A report that was slow on its way can make two evaluations seem to overlap.
      shares[i] = static_cast<float>(std::clamp(slices[i] / slice_seconds_, 0.0, 1.0));
    }
  }
  return timeline;
}

}  // namespace swarmsift
