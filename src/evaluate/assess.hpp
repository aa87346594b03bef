#pragma once

#include <any>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "data/predictions.hpp"
#include "data/target.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// What other models of a fit, by their size, say of some of its test rows.
struct SizePredictions {
  Rows rows;
  std::map<std::size_t, Predictions> said;
};

struct TestPredictions {
  Predictions own;
  /// What the gain is measured against, such as the same estimator with every feature.
  std::optional<Predictions> baseline;
  SizePredictions sizes;
};

/// What a learner made of some training rows, as far as the estimate needs to know.
struct Fit {
  double training_score = 0.0;
  std::size_t size = 0;
  Subset features;
  /// Time ran out before the method's essential steps, so an estimate would describe something
  /// else.
  bool is_incomplete = false;
  /// The test rows may be in another table, which then has the training table's features in order,
  /// and may have more categories and classes.
  std::function<TestPredictions(const View& test, const Runtime&)> predict;
  /// Whatever else the job wants back.
  std::any detail;
  /// If it is set, a quicker `predict` that gives only the fit's own predictions.
  std::function<TestPredictions(const View& test, const Runtime&)> predict_alone;
};

/// Learns from the training rows, with its randomness from the runtime that it is given. It is
/// called from many threads at once. `is_answer` is true in one call: that on all the training
/// rows, whose result the job keeps. When time is up it returns its best so far, or throws Stopped.
using Learner = std::function<Fit(const View& training, const Runtime&, bool is_answer)>;

struct Assessed {
  Fit answer;
  Assessment assessment;
  /// One for each of the assessment's `runs`.
  std::vector<Fit> fits;
};

/// Runs the learner for the job's answer, and on every outer split, all sharing the workers.
Assessed assess(const Table& table, const Learner& learn, const ValidationOptions& options,
                Metric metric, const std::string& group, const Runtime& runtime);

}  // namespace swarmsift
