#include "evaluate/assess.hpp"

#include <numeric>
#include <optional>

#include "core/machine.hpp"
#include "evaluate/held_out.hpp"
#include "evaluate/metrics.hpp"
#include "evaluate/outer_splits.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

// The share of a fit's time that goes to learning, and the least that is left for its test.
constexpr double learning_share = 0.9;

struct TestedFit {
  RunRecord record;
  TestedRows tested;
  Fit fit;
};

TestedFit fit_and_test(const PlannedFit& planned, const Learner& learn, bool is_answer,
                       Metric metric, const Runtime& slot, const Runtime& job) {
  const auto& [training, test] = planned.split;
  const double start = now();
  const Fit fit =
      learn(training, slot.step("learn", 0, learning_share).with_seed(planned.seed), is_answer);
  TestedFit outcome{.record = {.run = planned.run,
                               .fold = planned.fold,
                               .seed = planned.seed,
                               .training_score = fit.training_score,
                               .size = fit.size,
                               .features = training.table.names(fit.features),
                               .seconds = now() - start},
                    .fit = fit};
  if (test.rows.empty() || fit.is_incomplete) return outcome;

  TestPredictions said;
  try {
    // A test is worth nothing unless it ends, so it may use all of the job's time.
    said = fit.predict(test, job.step("test", 1, 1).with_seed(planned.seed));
  } catch (const Stopped&) {
    return outcome;
  }
  const Target target(test);
  outcome.record.held_out_score = score_of(metric, target, said.own);
  if (said.baseline) outcome.record.all_features_score = score_of(metric, target, *said.baseline);
  outcome.tested = {planned.run, test.rows, std::move(said)};
  return outcome;
}

// Under a time limit the answer, fit 0, has all the time and workers first. If it takes over half,
// the others would be too hurried to stand for it.
void for_each_fit(std::size_t count, const Runtime& runtime,
                  const std::function<void(std::size_t, const Runtime&)>& body) {
  if (count == 1 || !runtime.has_time_limit()) return runtime.for_each("fit", count, body);
  const Runtime first_half = runtime.step("half", 0.5, 0.5);
  const double share = 1 / static_cast<double>(count);
  // Both steps may run to the end, and their spans are their shares of the progress.
  runtime.step("answer", 1 - share, 1).for_each("fit", 1, body);
  if (first_half.must_stop()) return;
  runtime.step("estimate", share, 1)
      .for_each("fit", count - 1,
                [&](std::size_t index, const Runtime& slot) { body(index + 1, slot); });
}

// A lone fit that chose other features than the answer may be far better or worse, and there is no
// second fit to show that. So both are scored on its training rows, where that is cheap.
double shift_of_lone_fit(const Fit& answer, const TestedFit& lone, const View& training,
                         Metric metric, const Runtime& runtime) {
  if (!lone.tested.said.baseline || lone.fit.features == answer.features ||
      training.table.row_count() > most_rows_nested) {
    return 0;
  }
  const auto score = [&](const Fit& fit, std::uint64_t seed) {
    return score_of(metric, Target(training),
                    fit.predict(training, runtime.step("shift", 1, 1).with_seed(seed)).own);
  };
  return score(answer, runtime.seed()) - score(lone.fit, lone.record.seed);
}

void note_untested_classes(const Table& table, const HeldOut& held_out, const Runtime& runtime) {
  for (std::size_t c = 0; c < table.classes().size(); ++c) {
    const auto& counts = held_out.confusion[c];
    if (std::accumulate(counts.begin(), counts.end(), std::size_t{0}) > 0) continue;
    return runtime.note("Not every class has held-out rows: the estimate says nothing about '" +
                        table.classes()[c] + "', for one.");
  }
}

}  // namespace

Assessed assess(const Table& table, const Learner& learn, const ValidationOptions& options,
                Metric metric, const std::string& group, const Runtime& runtime) {
  Plan plan = plan_fits(table, options, group, runtime);
  std::vector<std::optional<TestedFit>> outcomes(plan.fits.size());
  for_each_fit(plan.fits.size(), runtime, [&](std::size_t index, const Runtime& slot) {
    try {
      outcomes[index] = fit_and_test(plan.fits[index], learn, index == 0, metric, slot, runtime);
    } catch (const Stopped&) {
      if (index == 0) throw;
    }
  });

  Assessed assessed{outcomes.front().value().fit,
                    {.splits = std::move(plan.splits), .metric = metric}};
  Assessment& assessment = assessed.assessment;
  std::vector<TestedRows> tested;
  double training_rows = 0;
  for (std::size_t index = 0; index < outcomes.size(); ++index) {
    if (!plan.fits[index].recorded) continue;
    std::optional<TestedFit>& outcome = outcomes[index];
    if (outcome && (plan.method.empty() || outcome->record.held_out_score)) {
      assessment.runs.push_back(outcome->record);
      assessed.fits.push_back(outcome->fit);
      tested.push_back(outcome->tested);
      training_rows += static_cast<double>(plan.fits[index].split.training.rows.size());
    } else {
      assessment.is_complete = false;
    }
  }
  if (assessed.answer.is_incomplete) assessment.is_complete = false;
  if (!assessment.is_complete || plan.method.empty()) return assessed;

  const auto& [training, test] = plan.fits.back().split;
  std::optional<StandIns> stand_ins;
  if (!options.test) stand_ins = {training_rows / static_cast<double>(tested.size())};
  if (stand_ins && tested.size() == 1) {
    try {
      stand_ins->shift =
          shift_of_lone_fit(assessed.answer, outcomes.back().value(), training, metric, runtime);
    } catch (const Stopped&) {
      assessment.is_complete = false;
      return assessed;
    }
  }
  Random random = runtime.random("intervals");
  assessment.held_out = summarise(test.table, tested, metric, group, stand_ins, random);
  assessment.held_out->method = plan.method;
  note_untested_classes(table, *assessment.held_out, runtime);
  return assessed;
}

}  // namespace swarmsift
