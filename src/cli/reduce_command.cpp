#include "cli/compare_command.hpp"
#include "cli/learning_files.hpp"
#include "cli/session.hpp"
#include "options/job_options.hpp"
#include "report/reduce_report.hpp"

namespace swarmsift {
namespace {

class ReduceCommand final : public Command {
 public:
  Help help() const override {
    return {"reduce", "Find the fewest features that tell the classes apart",
            "data/zoo.csv --categorical all --seed 1"};
  }

  void declare(Options& options, Session& session) override {
    files_.declare_table(options);
    declare_reduce(options, reduce_);
    files_.declare_validation(options, reduce_.validation);
    session.declare_runtime();
    session.declare_output();
    files_.declare_model(options, "a tuned SVM on the reduct");
    files_.declare_chosen_columns(options);
  }

  void run(Session& session) override {
    const Table table = files_.read(columns_set_aside(reduce_), reduce_.validation, session);
    reduce_.tune_answer = files_.wants_model();
    const Reduction reduction = reduce(table, reduce_, session.start());
    const SvmOptions svm = reduction.svm.value_or(reduce_.scoring.svm);
    files_.finish(reduce_json(reduction, reduce_), reduction.assessment,
                  {table, reduction.features, svm, reduce_.scoring.metric}, session);
  }

 private:
  LearningFiles files_;
  ReduceOptions reduce_;
};

void declare_compared_reduce(Options& options, ReduceOptions& reduce) {
  declare_reduct_swarm(options, reduce);
  declare_reduct_check(options, reduce);
}

/// Sizes are the algorithms' own, since repair and proof would bring them all to the same one.
Reduction reduce_to_own_sizes(const Table& table, const ReduceOptions& options,
                              const Runtime& runtime) {
  Reduction reduction = reduce(table, options, runtime);
  for (std::size_t i = 0; i < reduction.swarm_sizes.size(); ++i) {
    reduction.assessment.runs[i].size = reduction.swarm_sizes[i];
  }
  return reduction;
}

}  // namespace

std::unique_ptr<Command> reduce_command() { return std::make_unique<ReduceCommand>(); }

std::unique_ptr<Command> compare_reduce_command() {
  return compare_command("reduce", "features", ReduceOptions{.prove = false},
                         declare_compared_reduce, reduce_to_own_sizes);
}

}  // namespace swarmsift
