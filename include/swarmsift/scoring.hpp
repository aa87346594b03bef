#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/estimator.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/svm.hpp"
#include "swarmsift/table.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// How a subset of features is scored: by cross-validating an estimator on it.
struct ScoringOptions {
  SvmOptions svm;
  Metric metric = Metric::automatic;
  std::size_t folds = 10;
  /// A column that was set aside, with each row's fold.
  std::string fold_column;
  /// A column that was set aside. Rows that agree in it are never on both sides of a split.
  std::string group;
  /// Score on a stratified sample of so many rows. Unset: `score_subsets` uses every row, and the
  /// searches sample tall tables as they see fit.
  std::optional<std::size_t> search_rows;
  EstimatorOptions estimator;
  /// In place of folds: columns that were set aside, each of which marks rows "train" or "test".
  std::vector<std::string> split_columns;
};

struct ScoredSubset {
  std::vector<std::string> features;
  double cv_score = 0.0;
  /// In the front of a selection with an estimate: how its method did at this size on unseen rows.
  std::optional<double> held_out_score;
  /// In a selection with costs, their sum.
  std::optional<double> cost;
};

struct SubsetScores {
  std::size_t rows = 0;
  std::vector<ScoredSubset> results;
  Metric metric = Metric::accuracy;
};

/// Cross-validates each subset, on the folds that a search with the same seed uses.
SubsetScores score_subsets(const Table& table, const std::vector<std::vector<std::string>>& subsets,
                           const ScoringOptions& options, const Runtime& runtime);

/// How the estimator does with these features on held-out rows, such as another cohort.
Assessment assess_subset(const Table& table, const std::vector<std::string>& features,
                         const ScoringOptions& options, const ValidationOptions& validation,
                         const Runtime& runtime);

struct FittedEstimator;

/// A fitted estimator with the preprocessing of its features.
struct EstimatorModel {
  Schema schema;
  std::shared_ptr<const FittedEstimator> fitted;
  /// It has probabilities once this is set, from the `assessment` of the job that chose it.
  std::optional<Calibration> calibration;
};

using SvmModel = EstimatorModel;

/// Trains on the calling thread. The metric weights the classes. `memory` bounds an SVM's cache, in
/// bytes, and changes only the time.
EstimatorModel train_model(const Table& table, const std::vector<std::string>& features,
                           const EstimatorOptions& estimator, const SvmOptions& options = {},
                           Metric metric = Metric::automatic,
                           std::optional<std::size_t> memory = {});

inline SvmModel train_svm(const Table& table, const std::vector<std::string>& features,
                          const SvmOptions& options = {}, Metric metric = Metric::automatic,
                          std::optional<std::size_t> memory = {}) {
  return train_model(table, features, {}, options, metric, memory);
}

/// Positions in the schema's classes. The table's features are matched by name. Throws InputError
/// for a regression, which has `predict_values`.
Labels predict(const EstimatorModel& model, const Table& table);

}  // namespace swarmsift
