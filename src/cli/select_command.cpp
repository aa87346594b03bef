#include "cli/compare_command.hpp"
#include "cli/learning_files.hpp"
#include "cli/session.hpp"
#include "options/job_options.hpp"
#include "report/select_report.hpp"

namespace swarmsift {
namespace {

class SelectCommand final : public Command {
 public:
  Help help() const override {
    return {"select", "Choose the features that matter",
            "data/sonar.csv --seed 1 --model sonar.json"};
  }

  void declare(Options& options, Session& session) override {
    files_.declare_table(options);
    declare_select(options, select_);
    files_.declare_validation(options, select_.validation);
    session.declare_runtime();
    session.declare_output();
    files_.declare_model(options, "an SVM on the chosen features");
    files_.declare_chosen_columns(options);
  }

  void run(Session& session) override {
    const Table table = files_.read(columns_set_aside(select_), select_.validation, session);
    const Selection selection = select_features(table, select_, session.start());
    files_.finish(select_json(selection, select_), selection.assessment,
                  {table, selection.features, selection.svm, select_.scoring.metric}, session);
  }

 private:
  LearningFiles files_;
  SelectOptions select_;
};

void declare_compared_select(Options& options, SelectOptions& select) {
  declare_select_search(options, select);
  declare_scoring(options, select.scoring);
}

}  // namespace

std::unique_ptr<Command> select_command() { return std::make_unique<SelectCommand>(); }

std::unique_ptr<Command> compare_select_command() {
  return compare_command("select", "features", SelectOptions{.evaluations = 3000},
                         declare_compared_select, select_features);
}

}  // namespace swarmsift
