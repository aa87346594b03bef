#include "cli/compare_command.hpp"
#include "cli/learning_files.hpp"
#include "cli/session.hpp"
#include "options/job_options.hpp"
#include "report/fuzzy_report.hpp"
#include "report/rules_report.hpp"

namespace swarmsift {
namespace {

/// `rules` and `fuzzy`: jobs whose result holds their model.
template <class JobOptions, auto declare_job, auto learn, auto result_json>
class RuleCommand final : public Command {
 public:
  explicit RuleCommand(Help help) : help_(std::move(help)) {}

  Help help() const override { return help_; }

  void declare(Options& options, Session& session) override {
    files_.declare_table(options);
    declare_job(options, job_);
    files_.declare_validation(options, job_.validation);
    session.declare_runtime();
    session.declare_output();
    files_.declare_model(options, "the rules");
  }

  void run(Session& session) override {
    const Table table = files_.read(columns_set_aside(job_), job_.validation, session);
    const auto learnt = learn(table, job_, session.start());
    files_.finish(result_json(learnt, job_), learnt.assessment, table, learnt.model, session);
  }

 private:
  Help help_;
  LearningFiles files_;
  JobOptions job_;
};

}  // namespace

std::unique_ptr<Command> rules_command() {
  return std::make_unique<RuleCommand<RulesOptions, declare_rules, learn_rules, rules_json>>(Help{
      "rules", "Learn a short list of interval rules", "data/iris.csv --seed 1 --model iris.json"});
}

std::unique_ptr<Command> compare_rules_command() {
  return compare_command("rules", "conditions", RulesOptions(), declare_rules_search, learn_rules);
}

std::unique_ptr<Command> fuzzy_command() {
  return std::make_unique<RuleCommand<FuzzyOptions, declare_fuzzy, learn_fuzzy_rules, fuzzy_json>>(
      Help{"fuzzy", "Learn a few fuzzy rules with named terms",
           "data/wine.csv --seed 1 --model wine.json"});
}

std::unique_ptr<Command> compare_fuzzy_command() {
  return compare_command("fuzzy", "rules", FuzzyOptions(), declare_fuzzy_search, learn_fuzzy_rules);
}

}  // namespace swarmsift
