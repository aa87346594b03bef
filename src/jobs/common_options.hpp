#pragma once

#include <string>

#include "jobs/options.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/scoring.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// --metric and --group, in the current section.
void declare_metric_and_group(Options& options, Metric& metric, std::string& group);

/// The section on cross-validating an SVM, with --metric and --group.
void declare_scoring(Options& options, ScoringOptions& scoring);

/// The columns that those options name.
inline std::vector<std::string> columns_of(const ScoringOptions& scoring) {
  return {scoring.group, scoring.fold_column};
}

/// The section on the held-out estimate, without its files.
void declare_validation(Options& options, ValidationOptions& validation);

void declare_runtime(Options& options, RuntimeOptions& runtime);

}  // namespace swarmsift
