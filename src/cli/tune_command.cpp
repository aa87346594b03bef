#include "cli/command.hpp"
#include "cli/learning_files.hpp"
#include "cli/session.hpp"
#include "report/tune_report.hpp"

namespace swarmsift {
namespace {

class TuneCommand final : public Command {
 public:
  Help help() const override {
    return {"tune", "Tune an SVM's C and gamma by QPSO", "data/vehicle.csv --seed 1"};
  }

  void declare(Options& options, Session& session) override {
    files_.declare_table(options);
    options.section("Search");
    options.list("--features", tune_.features, "The features to tune for; without it, all");
    options.number("--particles", tune_.budget.particles, {1, 100'000}, "The swarm's size");
    options.number("--evaluations", tune_.budget.evaluations, {1, 1e9},
                   "Proposals for each search, repeats included");
    declare_scoring(options, tune_.scoring);
    files_.declare_validation(options, tune_.validation);
    session.declare_runtime();
    session.declare_output();
    files_.declare_model(options, "the tuned SVM");
  }

  void run(Session& session) override {
    const Metric metric = tune_.scoring.metric;
    const Table table = files_.read(columns_set_aside(tune_), tune_.validation, session);
    const Tuning tuning = tune(table, tune_, session.start());
    files_.finish(tune_json(tuning, metric), tuning.assessment,
                  {table, tuning.features, tuning.svm, metric}, session);
  }

 private:
  LearningFiles files_;
  TuneOptions tune_;
};

}  // namespace

std::unique_ptr<Command> tune_command() { return std::make_unique<TuneCommand>(); }

}  // namespace swarmsift
