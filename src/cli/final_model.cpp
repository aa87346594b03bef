#include "cli/final_model.hpp"

#include <future>
#include <thread>

#include "cli/session.hpp"
#include "cli/signals.hpp"
#include "runtime/clock.hpp"

namespace swarmsift {
namespace {

constexpr double silent_seconds = 2.0;
// A search that used all of its time is still worth a model, so training may go past the limit.
constexpr double overtime_share = 0.25;
constexpr double overtime_seconds = 5.0;

}  // namespace

void train_and_save(const std::string& path, std::function<Model()> train, Session& session) {
  if (path.empty()) return;
  release_stop_signals();
  const std::optional<double> limit = session.runtime_options().time_limit;
  const double deadline =
      limit ? session.start_time() + *limit * (1 + overtime_share) + overtime_seconds : never;

  std::packaged_task<Model()> task(std::move(train));
  std::future<Model> model = task.get_future();
  std::thread trainer(std::move(task));
  if (model.wait_for(Seconds(silent_seconds)) == std::future_status::timeout) {
    session.announce("Training the final model with LIBSVM.");
  }
  if (limit && model.wait_for(Seconds(deadline - now())) == std::future_status::timeout) {
    trainer.detach();
    throw std::runtime_error(
        fmt::format("{} was not written: LIBSVM did not finish within --time-limit. Raise it, or "
                    "lower --svm-rows or --cost.",
                    path));
  }
  trainer.join();
  save_model(model.get(), path);
}

}  // namespace swarmsift
