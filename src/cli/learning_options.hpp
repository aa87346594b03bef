#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"
#include "cli/table_options.hpp"
#include "swarmsift/scoring.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// --metric and --group, in the current section.
void declare_metric_and_group(Options& options, Metric& metric, std::string& group);

/// The section on cross-validating an SVM, with --metric and --group.
void declare_scoring(Options& options, ScoringOptions& scoring);

/// The section on the held-out estimate, without its files.
void declare_validation(Options& options, ValidationOptions& validation);

/// The files of a job that learns from one table and estimates its score on new rows.
class LearningFiles {
 public:
  /// FILE and the table's section.
  void declare_table(Options& options);
  /// The validation section, with --test and --save-splits.
  void declare_validation(Options& options, ValidationOptions& validation);

  /// Reads the table, and the test rows into `validation`. The outer folds' column is set aside
  /// along with the named ones.
  Table read(std::vector<std::string> set_aside, ValidationOptions& validation,
             Session& session) const;
  /// Does nothing without --save-splits.
  void save_splits(const Table& table, const Assessment& assessment) const;

 private:
  TableOptions table_options_;
  std::string path_;
  std::string test_path_;
  std::string splits_path_;
};

}  // namespace swarmsift
