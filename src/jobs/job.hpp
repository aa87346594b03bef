#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "jobs/options.hpp"
#include "jobs/report.hpp"
#include "swarmsift/compare.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/model.hpp"

// A job as the program, the studies and Python see it. Each folder's job.cpp defines one.

namespace swarmsift {

struct Inputs {
  /// Named by their paths.
  std::vector<NamedTable> tables;
  /// These two are for a job that learns or takes a test.
  ValidationOptions validation;
  bool wants_model = false;

  const Table& table() const { return tables.at(0).table; }
};

/// The estimator that a job has settled on, and that is still to be trained.
struct FinalFit {
  std::vector<std::string> features;
  SvmOptions svm;
  EstimatorOptions estimator;
};

struct Outcome {
  /// The job's own keys.
  Json result;
  /// A job that learns has this, and one of the next two.
  Assessment assessment;
  std::optional<Model> model;
  std::optional<FinalFit> final_fit;
  /// The job's own output files. One with an empty path was not asked for.
  std::vector<std::pair<std::string, Writer>> files;
};

/// One call of a job. Its options bind to its members.
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  virtual void declare(Options& options) = 0;
  /// In place of `declare`, for a comparison of its algorithms.
  virtual void declare_compared(Options& options) { declare(options); }
  /// Called after the options that all jobs have, which it may reword.
  virtual void declare_files(Options& /*options*/) {}

  /// The columns that its options name for its splits. Empty names are skipped.
  virtual std::vector<std::string> columns_set_aside() const { return {}; }
  /// Called before anything is read or started.
  virtual void prepare(RuntimeOptions& /*runtime*/) {}
  virtual Outcome run(const Inputs& inputs, const Runtime& runtime) = 0;
};

struct Help {
  /// One word, or several for a command under others: "study scaling".
  std::string name;
  std::string summary;
  /// The arguments of a typical call.
  std::string example;
};

/// What a job that learns adds to its record. It gets a held-out estimate and a model.
struct Learning {
  /// What --model saves, and what a fit's size counts.
  std::string model;
  std::string unit;
  bool chooses_columns = false;
  /// What `study compare` compares unless it is told. If there are none, it does not offer the job.
  std::vector<std::string> algorithms;
};

struct JobKind {
  enum class Tables : std::uint8_t { none, at_most_one, one, many };

  Help help;
  /// Of its page.
  std::string title;
  Describer describe = nullptr;
  /// Unset if the program has a command of its own for it.
  std::function<std::unique_ptr<Job>()> make;
  void (*add_problems)(Problems&) = nullptr;
  Tables tables = Tables::one;
  std::optional<Learning> learning;
  /// Whether it takes --test and --predictions although it does not learn.
  bool takes_test = false;
  /// Whether the label may be a number.
  bool regresses = false;
};

template <class SomeJob>
std::unique_ptr<Job> make_job() {
  return std::make_unique<SomeJob>();
}

/// In the order of the help.
const std::vector<JobKind>& job_kinds();
/// The first with this name, or under it, as "study compare rules" is under "study compare". Null
/// if there is none.
const JobKind* find_job_kind(const std::string& name);

}  // namespace swarmsift
