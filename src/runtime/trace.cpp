#include "runtime/trace.hpp"

#include <fmt/core.h>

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

}  // namespace swarmsift
