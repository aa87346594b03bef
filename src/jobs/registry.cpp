#include "evaluate/cross_validation.hpp"
#include "jobs/job.hpp"

namespace swarmsift {

JobKind select_job();
JobKind score_job();
JobKind tune_job();
JobKind reduce_job();
JobKind rules_job();
JobKind fuzzy_job();
JobKind minimize_job();
JobKind inspect_job();
JobKind scaling_job();
JobKind straggler_job();
JobKind compare_job(const JobKind& compared);

const std::vector<JobKind>& job_kinds() {
  static const std::vector<JobKind> all = [] {
    const std::vector<JobKind> jobs{select_job(),  score_job(),    tune_job(),     reduce_job(),
                                    rules_job(),   fuzzy_job(),    minimize_job(), inspect_job(),
                                    scaling_job(), straggler_job()};
    std::vector<JobKind> kinds = jobs;
    for (const JobKind& job : jobs) {
      if (job.learning && !job.learning->algorithms.empty()) kinds.push_back(compare_job(job));
    }
    return kinds;
  }();
  return all;
}

const JobKind* find_job_kind(const std::string& name) {
  for (const JobKind& kind : job_kinds()) {
    if ((kind.help.name + " ").starts_with(name + " ")) return &kind;
  }
  return nullptr;
}

Problems builtin_problems() {
  Problems problems;
  add_evaluation_problems(problems);
  for (const JobKind& kind : job_kinds()) {
    if (kind.add_problems != nullptr) kind.add_problems(problems);
  }
  return problems;
}

}  // namespace swarmsift
