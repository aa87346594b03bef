#pragma once

#include "core/wording.hpp"
#include "evaluate/metrics.hpp"
#include "io/json/json.hpp"
#include "render/document.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/scoring.hpp"

namespace swarmsift {

/// Puts a job's result into words and plots. It reads the JSON alone, so a saved result reads like
/// a fresh one. If that is not what it should be, it throws Damaged or the library's exception.
using Describer = Document (*)(const Json& result);

inline std::string percent(const Json& share) { return percent(number_in(share)); }

inline std::string counted(const Json& count, std::string_view noun) {
  return counted(count_in(count), noun);
}

/// A share as a plot shows it.
inline double percent_in(const Json& share) { return 100 * number_in(share); }

/// How a metric's scores are shown: in percent if they are shares of rows, and else as they are.
class ScoreFormat {
 public:
  /// For a result or a `held_out`, by its `metric`.
  explicit ScoreFormat(const Json& holder);
  explicit ScoreFormat(Metric metric) : metric_(definition_of(metric)) {}

  std::string words() const { return std::string(metric_.words); }
  std::string text(const Json& score, int decimals = 1) const;
  /// A gain over a baseline, with its interval.
  std::string change(const Json& gain, const Json& interval) const;
  double plotted(const Json& score) const { return (is_share() ? 100 : 1) * number_in(score); }
  plot::Axis axis(const std::string& title) const { return {title + (is_share() ? " (%)" : "")}; }
  bool is_share() const { return metric_.output == Output::labels && metric_.worst == 0; }
  /// How a score on seen rows errs.
  std::string flattery() const { return metric_.sign() > 0 ? "too high" : "too low"; }
  const MetricDefinition& metric() const { return metric_; }

 private:
  bool has_unit() const { return metric_.output == Output::values && metric_.sign() < 0; }

  const MetricDefinition& metric_;
};

Json subsets_json(const std::vector<ScoredSubset>& subsets);

/// Adds `estimator`, `cost`, `gamma` and, for knn, `neighbours`.
void add_settings(const EstimatorOptions& estimator, const SvmOptions& svm, Json& result);

/// Such as "--cost C --gamma G", from those keys.
std::string estimator_arguments(const Json& result);

/// Adds `task` and `majority_rate`.
void add_table(const Table& table, Json& result);

Json workers_json(const std::vector<WorkerUsage>& workers);

/// Adds a job's own keys to a result, between its `seed` and `schedule` and the runtime's usage:
/// `seconds`, `evaluations`, `workers` and the rest.
void add_job(const Json& job, const Runtime& runtime, Json& result);

/// The closing lines of a job's result: its work, its seed, and any rank that was slow or lost.
Paragraph describe_usage(const Json& result);

}  // namespace swarmsift
