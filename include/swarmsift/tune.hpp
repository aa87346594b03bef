#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/runtime.hpp"
#include "swarmsift/scoring.hpp"
#include "swarmsift/table.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// The size of one search for C and γ.
struct TuneBudget {
  std::size_t particles = 8;
  /// Proposals, repeats included.
  std::size_t evaluations = 48;
};

struct TuneOptions {
  /// Empty: all of them.
  std::vector<std::string> features;
  TuneBudget budget;
  /// The search starts from its C and γ.
  ScoringOptions scoring;
  ValidationOptions validation;
};

struct Tuning {
  /// In column order.
  std::vector<std::string> features;
  /// Its γ is set unless the kernel is linear.
  SvmOptions svm;
  /// Measured on rows that the search saw, so it overstates the score on new rows. It is NaN
  /// if there was no time for any score, and `svm` is then the search's start.
  double cv_score = 0.0;
  /// The same for the given C and γ. It is unset only if the search was cut short.
  std::optional<double> untuned_cv_score;
  std::size_t search_rows = 0;
  /// Its baseline, `all_features_score`, is the untuned SVM on `features`.
  Assessment assessment;
  /// With `svm`, for `train_model`.
  EstimatorOptions estimator;
};

/// Searches the logarithms of the estimator's parameters, such as C and γ, by QPSO for the best
/// cross-validated score.
Tuning tune(const Table& table, const TuneOptions& options, const Runtime& runtime);

}  // namespace swarmsift
