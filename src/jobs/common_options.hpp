#pragma once

#include <string>

#include "jobs/options.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/scoring.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// --metric and --group, in the current section.
void declare_metric_and_group(Options& options, Metric& metric, std::string& group);

/// The section on cross-validating, with --metric and --group.
void declare_scoring(Options& options, ScoringOptions& scoring);

/// The choice of another estimator than the SVM, in the current section.
void declare_estimator(Options& options, EstimatorOptions& estimator);

/// The columns that those options name.
inline std::vector<std::string> columns_of(const ScoringOptions& scoring) {
  std::vector<std::string> columns{scoring.group, scoring.fold_column};
  columns.insert(columns.end(), scoring.split_columns.begin(), scoring.split_columns.end());
  return columns;
}

/// The section on the held-out estimate, without its files.
void declare_validation(Options& options, ValidationOptions& validation);

/// Its flag for a job whose model may be wanted.
void declare_calibration(Options& options, ValidationOptions& validation);

void declare_runtime(Options& options, RuntimeOptions& runtime);

}  // namespace swarmsift
