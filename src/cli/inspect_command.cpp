#include "cli/command.hpp"
#include "cli/session.hpp"
#include "cli/table_options.hpp"
#include "core/machine.hpp"
#include "jobs/inspect/job.hpp"

namespace swarmsift {
namespace {

class InspectCommand final : public Command {
 public:
  Help help() const override { return find_job_kind("inspect")->help; }

  void declare(Options& options, Session& session) override {
    options.positional("FILE", path_, "The labelled table");
    table_options_.declare(options, TableOptions::Use::any_task);
    options.text("--group", "COLUMN", group_, "A column of groups, set aside as a search would");
    options.text("--fold-column", "COLUMN", fold_column_, "A column of folds, set aside likewise");
    session.declare_output();
  }

  void run(Session& session) override {
    const Inspection inspection =
        inspect_table(path_, table_options_.reading({group_, fold_column_}, session));
    const double start = now();
    Json result = inspect_json(inspection);
    result["seconds"] = now() - start;
    session.identify("data", inspection.table);
    session.finish(result);
  }

 private:
  std::string path_;
  std::string group_;
  std::string fold_column_;
  TableOptions table_options_;
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<InspectCommand>(); }

}  // namespace swarmsift
