#pragma once

#include <string>
#include <vector>

#include "cli/final_model.hpp"
#include "cli/table_options.hpp"
#include "json/json.hpp"
#include "options/common_options.hpp"
#include "swarmsift/model.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// The columns that a job's options, or its scoring options, name for its splits. An option that
/// was not given leaves an empty name.
template <class JobOptions>
std::vector<std::string> columns_set_aside(const JobOptions& options) {
  if constexpr (requires { options.scoring; }) {
    return columns_set_aside(options.scoring);
  } else if constexpr (requires { options.fold_column; }) {
    return {options.group, options.fold_column};
  } else {
    return {options.group};
  }
}

/// The files of a job that learns from one table and estimates its score on new rows.
class LearningFiles {
 public:
  /// FILE and the table's section.
  void declare_table(Options& options);
  /// The validation section, with --test and --save-splits.
  void declare_validation(Options& options, ValidationOptions& validation);
  /// --model, which saves `what`.
  void declare_model(Options& options, const std::string& what);
  /// --output.
  void declare_chosen_columns(Options& options);

  /// Reads the table, and the test rows into `validation`. The outer folds' column is set aside
  /// along with the named ones.
  Table read(std::vector<std::string> set_aside, ValidationOptions& validation,
             Session& session) const;
  bool wants_model() const { return !model_path_.empty(); }

  /// Gives the result, and saves every file that was asked for.
  void finish(const Json& result, const Assessment& assessment, const Table& table,
              const Model& model, Session& session) const;
  /// The same for a job whose model is still to be trained.
  void finish(const Json& result, const Assessment& assessment, const FinalSvm& svm,
              Session& session) const;

 private:
  void save_splits(const Table& table, const Assessment& assessment, Session& session) const;

  TableOptions table_options_;
  std::string path_;
  std::string test_path_;
  std::string splits_path_;
  std::string model_path_;
  std::string chosen_columns_path_;
};

}  // namespace swarmsift
