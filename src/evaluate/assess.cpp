#include "evaluate/assess.hpp"

#include <fmt/core.h>

#include <numeric>
#include <optional>

#include "core/machine.hpp"
#include "core/numbers.hpp"
#include "evaluate/calibration.hpp"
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

Predictions guesses_from(const View& training, const View& test) {
  const Target target(training);
  const std::size_t rows = test.rows.size();
  if (target.is_numeric()) return {.values = std::vector(rows, target.mean_of(target.values()))};
  Predictions guess{{target.majority_class()}};
  if (has_probabilities(training.table)) {
    for (const double total : target.class_totals())
      guess.probabilities.push_back(total / target.total_weight());
  }
  return guess.at(Rows(rows, 0));
}

TestedFit fit_and_test(const PlannedFit& planned, const Learner& learn, bool is_answer,
                       const Runtime& slot, const Runtime& job) {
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
  try {
    const auto& predict =
        planned.only_calibrates && fit.predict_alone ? fit.predict_alone : fit.predict;
    // A test is worth nothing unless it ends, so it may use all of the job's time.
    outcome.tested = {planned.run, test.rows,
                      predict(test, job.step("test", 1, 1).with_seed(planned.seed))};
    if (!test.table.data().times.empty()) outcome.tested.guesses = guesses_from(training, test);
  } catch (const Stopped&) {
    outcome.tested = {};
  }
  return outcome;
}

void record_scores(const Table& table, const TestedRows& tested, Metric metric, RunRecord& record) {
  const Target target({table, tested.rows});
  record.held_out_score = score_of(metric, target, tested.said.own);
  if (tested.said.baseline)
    record.all_features_score = score_of(metric, target, *tested.said.baseline);
}

std::optional<Calibration> calibration_on(const Table& table,
                                          const std::vector<TestedRows>& tested) {
  if (tested.empty() || tested.front().said.own.scores.empty()) return {};
  const auto [rows, said] = pooled(table, tested);
  // A row counts once, however many runs tested it.
  Rows first_run = positions_below(rows.rows.size());
  std::size_t count = 0;
  for (const TestedRows& part : tested)
    count += part.run == tested.front().run ? part.rows.size() : 0;
  first_run.resize(count);
  return fit_calibration(said.own.at(first_run), Target(rows).at(first_run));
}

// No row's own label may shape its probabilities. A baseline needs them only for the metric.
void add_probabilities(const Table& table, const std::string& group,
                       const std::optional<Calibration>& from_other_rows, Metric metric,
                       std::vector<TestedRows>& tested) {
  if (tested.empty() || tested.front().said.own.scores.empty()) return;
  auto [rows, said] = pooled(table, tested);
  std::vector<std::size_t> sizes;
  sizes.reserve(tested.size());
  for (const TestedRows& part : tested) sizes.push_back(part.rows.size());
  from_other_rows ? calibrate(said.own, *from_other_rows, table.classes().size())
                  : calibrate_tested(rows, sizes, group, said.own);
  if (said.baseline && definition_of(metric).needs_scores())
    calibrate_tested(rows, sizes, group, *said.baseline);
  std::uint32_t next = 0;
  for (TestedRows& part : tested) {
    Rows positions(part.rows.size());
    for (std::uint32_t& position : positions) position = next++;
    part.said.own = said.own.at(positions);
    if (said.baseline) part.said.baseline = said.baseline->at(positions);
  }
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
double shift_of_lone_fit(const Fit& answer, const Fit& lone, const RunRecord& record,
                         const View& training, Metric metric, const Runtime& runtime) {
  if (!record.all_features_score || lone.features == answer.features ||
      training.table.row_count() > most_rows_nested) {
    return 0;
  }
  const auto score = [&](const Fit& fit, std::uint64_t seed) {
    Predictions said = fit.predict(training, runtime.step("shift", 1, 1).with_seed(seed)).own;
    if (definition_of(metric).needs_scores()) calibrate(said, {}, training.table.classes().size());
    return score_of(metric, Target(training), said);
  };
  return score(answer, runtime.seed()) - score(lone, record.seed);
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
  Plan plan = plan_fits(table, options, metric, group, runtime);
  std::vector<std::optional<TestedFit>> outcomes(plan.fits.size());
  for_each_fit(plan.fits.size(), runtime, [&](std::size_t index, const Runtime& slot) {
    try {
      outcomes[index] = fit_and_test(plan.fits[index], learn, index == 0, slot, runtime);
    } catch (const Stopped&) {
      if (index == 0) throw;
    } catch (const InputError& error) {
      // A part of the rows may be too few for a method that can learn from all.
      if (!plan.fits[index].only_calibrates) throw;
      runtime.note(fmt::format("A fit to calibrate the probabilities failed: {}", error.what()));
    }
  });

  Assessed assessed{outcomes.front().value().fit,
                    {.is_complete = !outcomes.front().value().fit.is_incomplete,
                     .splits = std::move(plan.splits),
                     .metric = metric}};
  Assessment& assessment = assessed.assessment;
  std::vector<TestedRows> tested;
  std::vector<TestedRows> calibrating;
  double training_rows = 0;
  Split last;
  for (std::size_t index = 0; index < outcomes.size(); ++index) {
    const PlannedFit& planned = plan.fits[index];
    std::optional<TestedFit>& outcome = outcomes[index];
    const bool is_tested = outcome && !outcome->tested.rows.empty();
    if (planned.only_calibrates && is_tested) calibrating.push_back(std::move(outcome->tested));
    if (!planned.recorded) continue;
    if (!outcome || (!is_tested && !plan.method.empty())) {
      assessment.is_complete = false;
      continue;
    }
    assessment.runs.push_back(outcome->record);
    assessed.fits.push_back(outcome->fit);
    if (is_tested) tested.push_back(std::move(outcome->tested));
    training_rows += static_cast<double>(planned.split.training.rows.size());
    last = planned.split;
  }
  const bool tests_own_rows = !options.test && !plan.method.empty();
  assessment.calibration =
      calibration_on(plan.fits.back().split.test.table, tests_own_rows ? tested : calibrating);
  add_probabilities(last.test.table, group, tests_own_rows ? std::nullopt : assessment.calibration,
                    metric, tested);
  for (std::size_t i = 0; i < tested.size(); ++i)
    record_scores(last.test.table, tested[i], metric, assessment.runs[i]);
  if (!assessment.is_complete || plan.method.empty()) return assessed;

  std::optional<StandIns> stand_ins;
  if (tests_own_rows) stand_ins = {training_rows / static_cast<double>(tested.size())};
  if (stand_ins && tested.size() == 1) {
    try {
      stand_ins->shift = shift_of_lone_fit(assessed.answer, assessed.fits[0], assessment.runs[0],
                                           last.training, metric, runtime);
    } catch (const Stopped&) {
      assessment.is_complete = false;
      return assessed;
    }
  }
  Random random = runtime.random("intervals");
  assessment.held_out = summarise(last.test.table, tested, metric, group, stand_ins, random);
  assessment.held_out->method = plan.method;
  note_untested_classes(table, *assessment.held_out, runtime);
  return assessed;
}

}  // namespace swarmsift
