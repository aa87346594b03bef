#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/runtime.hpp"
#include "swarmsift/svm.hpp"
#include "swarmsift/table.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// How a subset of features is scored: by cross-validating an SVM on it.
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
  /// The estimator that is cross-validated. It takes its settings from `svm`.
  std::string estimator = "svm";
};

struct ScoredSubset {
  std::vector<std::string> features;
  double cv_score = 0.0;
  /// In the front of a selection with an estimate: how its method did at this size on unseen rows.
  std::optional<double> held_out_score;
};

struct SubsetScores {
  std::size_t rows = 0;
  std::vector<ScoredSubset> results;
  Metric metric = Metric::accuracy;
};

/// Cross-validates each subset, on the folds that a search with the same seed uses.
SubsetScores score_subsets(const Table& table, const std::vector<std::vector<std::string>>& subsets,
                           const ScoringOptions& options, const Runtime& runtime);

struct SvmClassifier;

/// An SVM with the preprocessing of its features.
struct SvmModel {
  Schema schema;
  std::shared_ptr<const SvmClassifier> classifier;
};

/// Trains with LIBSVM, on the calling thread. The metric weights the
/// classes. `memory` bounds LIBSVM's cache, in bytes, and changes only the time.
SvmModel train_svm(const Table& table, const std::vector<std::string>& features,
                   const SvmOptions& options = {}, Metric metric = Metric::automatic,
                   std::optional<std::size_t> memory = {});

/// Positions in the schema's classes. The table's features are matched by name.
Labels predict(const SvmModel& model, const Table& table);

}  // namespace swarmsift
