#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/table_options.hpp"
#include "swarmsift/compare.hpp"

namespace swarmsift {

/// `study compare JOB FILE...`, for any job. A subclass declares the job's own options, and runs it
/// with one algorithm.
class CompareCommand : public Command {
 public:
  Help help() const final;
  void declare(Options& options, Session& session) final;
  void run(Session& session) final;

 protected:
  struct Job {
    std::string name;
    /// What a size counts, such as "features".
    std::string unit;
    /// In the order of the job's enum.
    std::vector<std::string> algorithms;
  };

  template <class Algorithm>
  static std::vector<std::string> words_of() {
    std::vector<std::string> words;
    for (const auto& [word, algorithm] : names_of(Algorithm{})) words.emplace_back(word);
    return words;
  }

  explicit CompareCommand(Job job);

  /// The job's options, without --algorithm and the validation section.
  virtual void declare_job(Options& options) = 0;
  /// The columns that the job's options set aside, such as --group. Empty names are skipped.
  virtual std::vector<std::string> set_aside() const = 0;
  /// `algorithm` is a position in the job's list.
  virtual Assessment run_job(std::size_t algorithm, const Table& table,
                             const ValidationOptions& validation, const Runtime& runtime) const = 0;

 private:
  Job job_;
  std::vector<std::string> paths_;
  std::vector<std::string> algorithms_;
  std::string csv_path_;
  TableOptions table_options_;
  ValidationOptions validation_{.runs = 10};
};

}  // namespace swarmsift
