#include "cli/final_model.hpp"

#include <algorithm>
#include <future>
#include <thread>

#include "cli/console.hpp"
#include "cli/session.hpp"
#include "core/machine.hpp"

namespace swarmsift {
namespace {

constexpr Seconds silent_time(2.0);
constexpr Seconds signal_check_time(0.05);
// A search that used all of its time is still worth a model, so training may go past the limit.
constexpr double overtime_share = 0.25;
constexpr double overtime_seconds = 5.0;
// Training time grows with about the square of the rows, so the smaller samples add a fifteenth.
constexpr std::size_t sample_growth = 4;
constexpr std::size_t smallest_sample = 200;

// The thread owns all that it uses, so it can be left behind.
std::future<EstimatorModel> start_training(const Table& table, const Outcome& outcome,
                                           std::size_t rows, Session& session) {
  FinalFit fit = outcome.final_fit.value();
  fit.svm.max_rows = rows;
  std::packaged_task<EstimatorModel()> task([table, fit, metric = outcome.assessment.metric,
                                             calibration = outcome.assessment.calibration,
                                             memory = session.runtime_options().memory] {
    EstimatorModel model = train_model(table, fit.features, fit.estimator, fit.svm, metric, memory);
    model.calibration = calibration;
    return model;
  });
  std::future<EstimatorModel> model = task.get_future();
  std::thread(std::move(task)).detach();
  return model;
}

}  // namespace

EstimatorModel train_to_the_end(const Table& table, const Outcome& outcome, Session& session) {
  release_stop_signals();
  std::future<EstimatorModel> model =
      start_training(table, outcome, outcome.final_fit.value().svm.max_rows, session);
  if (model.wait_for(silent_time) == std::future_status::timeout) {
    session.announce("Training the final model.");
  }
  return model.get();
}

EstimatorModel train_within_time_limit(const Table& table, const Outcome& outcome,
                                       Session& session) {
  const RuntimeOptions& runtime = session.runtime_options();
  const double deadline =
      session.start_time() + runtime.time_limit.value() * (1 + overtime_share) + overtime_seconds;
  std::vector<std::size_t> sizes{
      std::min(outcome.final_fit.value().svm.max_rows, table.row_count())};
  while (sizes.front() / sample_growth >= smallest_sample) {
    sizes.insert(sizes.begin(), sizes.front() / sample_growth);
  }

  EstimatorModel model = start_training(table, outcome, sizes.front(), session).get();
  for (std::size_t i = 1; i < sizes.size(); ++i) {
    std::future<EstimatorModel> larger = start_training(table, outcome, sizes[i], session);
    while (larger.wait_for(signal_check_time) == std::future_status::timeout) {
      if (now() < deadline && !*runtime.interrupt) continue;
      session.note(
          fmt::format("The saved model is trained on {} rows, as there was no time for {}. Raise "
                      "--time-limit, or lower --cost.",
                      sizes[i - 1], sizes.back()));
      return model;
    }
    model = larger.get();
  }
  return model;
}

}  // namespace swarmsift
