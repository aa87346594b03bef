#include "runtime/trace.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>

#include "swarmsift/error.hpp"

namespace swarmsift {

Trace::Trace(const std::string& path) : file_(path) {
  if (!file_) throw InputError(fmt::format("{}: cannot write it: {}.", path, std::strerror(errno)));
  file_ << "time,rank,score,thread,seconds,step\n";
}

void Trace::add(double end, const WorkerUsage& worker, const std::string& step,
                const Result& result) {
  const std::optional<double>& value = result.answer.value;
  file_ << fmt::format("{:.6f},{},{},{},{:.6f},{}\n", end, worker.rank,
                       value ? fmt::format("{}", *value) : "", worker.thread, result.seconds, step);
}

}  // namespace swarmsift
