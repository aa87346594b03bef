#include "job.hpp"

#include "jobs/common_options.hpp"

namespace swarmsift::python {

Job::Job(const std::string& command) : kind_(find_job_kind(command)) {
  if (kind_ == nullptr || !kind_->learning)
    throw std::invalid_argument("there is no job " + command);
  job_ = kind_->make();
  job_->declare(options_);
  declare_validation(options_, validation_);
  if (!kind_->learning->chooses_columns) declare_calibration(options_, validation_);
  declare_runtime(options_, runtime_options_);
}

std::map<std::string, std::string> Job::options() const {
  std::map<std::string, std::string> values;
  for (const Option& option : options_.all()) values[option.name] = option.get();
  return values;
}

Outcome Job::run(const Table& table, const std::atomic<bool>& interrupt) const {
  Outcome outcome;
  RuntimeOptions conditions = runtime_options_;
  conditions.interrupt = &interrupt;
  conditions.on_note = [&](const std::string& note) { outcome.notes.push_back(note); };
  const Runtime runtime(conditions);
  swarmsift::Outcome learnt = job_->run({{{"X", table}}, validation_}, runtime);

  Json result{{"rows", table.row_count()}};
  add_table(table, result);
  add_job(learnt.result, runtime, result);
  outcome.result = to_text(result, -1);
  outcome.report = render_text(kind_->describe(result));
  outcome.has_probabilities = learnt.assessment.calibration.has_value();
  outcome.model = std::move(learnt.model);
  return outcome;
}

}  // namespace swarmsift::python
