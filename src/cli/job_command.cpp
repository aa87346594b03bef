#include <fmt/core.h>

#include <ostream>

#include "cli/command.hpp"
#include "cli/final_model.hpp"
#include "cli/row_files.hpp"
#include "cli/session.hpp"
#include "cli/table_options.hpp"
#include "io/csv_writer.hpp"
#include "jobs/common_options.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

class JobCommand final : public Command {
 public:
  explicit JobCommand(const JobKind& kind) : kind_(kind), job_(kind.make()) {}

  Help help() const override { return kind_.help; }

  void declare(Options& options, Session& session) override {
    declare_tables(options);
    job_->declare(options);
    if (kind_.learning) {
      declare_validation(options, inputs_.validation);
      options.input_file("--test", test_path_, "Estimate on these rows instead");
      options.output_file("--save-splits", splits_path_,
                          "Write each row's outer fold as CSV (0: never tested)");
      declare_calibration(options, inputs_.validation);
    } else if (kind_.takes_test) {
      options.input_file("--test", test_path_, "Also train on all the rows, and judge on these");
    }
    if (kind_.learning || kind_.takes_test) {
      options.output_file("--predictions", predictions_path_,
                          "Write each row's held-out prediction and probabilities as CSV");
    }
    session.declare_runtime();
    session.declare_output();
    if (kind_.learning) {
      options.output_file("--model", model_path_,
                          fmt::format("Save {}, for `predict`", kind_.learning->model));
    }
    if (kind_.learning && kind_.learning->chooses_columns) {
      options.output_file("--output", chosen_columns_path_,
                          "Write the table with only the chosen columns, as CSV");
    }
    job_->declare_files(options);
  }

  void run(Session& session) override {
    if (!splits_path_.empty() &&
        (!test_path_.empty() || inputs_.validation.method == Validation::none)) {
      throw InputError(
          "--save-splits has no splits to save with --test or --validate none. Drop it.");
    }
    if (!predictions_path_.empty() && test_path_.empty() &&
        (kind_.takes_test || inputs_.validation.method == Validation::none)) {
      throw InputError(
          fmt::format("--predictions needs held-out rows. {}.",
                      kind_.takes_test ? "Give --test" : "Drop it, or drop --validate none"));
    }
    job_->prepare(session.runtime_options());
    read_tables(session);
    inputs_.wants_model = !model_path_.empty();
    if (model_path_.empty() && predictions_path_.empty()) inputs_.validation.calibrate = false;
    finish(job_->run(inputs_, session.start()), session);
  }

 private:
  using Tables = JobKind::Tables;

  void declare_tables(Options& options) {
    if (kind_.tables == Tables::none) return;
    if (kind_.tables == Tables::many) {
      options.positionals("FILE", paths_, "The labelled tables");
    } else {
      options.positional("FILE", paths_.emplace_back(), "The labelled table");
      options.named("FILE").required = kind_.tables == Tables::one;
    }
    table_options_.declare(
        options, kind_.regresses ? TableOptions::Use::any_task : TableOptions::Use::classifying);
  }

  void read_tables(Session& session) {
    std::vector<std::string> aside = job_->columns_set_aside();
    aside.push_back(inputs_.validation.outer_fold_column);
    for (const std::string& path : paths_) {
      if (path.empty() && kind_.tables == Tables::at_most_one) continue;
      inputs_.tables.push_back({path, table_options_.read(path, aside, session)});
      session.identify(
          kind_.tables == Tables::many ? fmt::format("table_{}", inputs_.tables.size()) : "data",
          inputs_.tables.back().table);
    }
    if (test_path_.empty()) return;
    const Schema schema = schema_of(inputs_.table(), inputs_.table().all_features());
    session.identify("test", inputs_.validation.test.emplace(
                                 table_options_.read_as(test_path_, schema, aside, session)));
  }

  void finish(const Outcome& outcome, Session& session) const {
    // Training may take long, so the result goes first. Under a time limit it may not, and the
    // result should tell how far it got.
    const RuntimeOptions& runtime = session.runtime_options();
    const bool model_first = runtime.time_limit && !*runtime.interrupt;
    if (model_first) save_model_of(outcome, true, session);
    session.finish(outcome.result);
    for (const auto& [path, write] : outcome.files) session.save(path, write);
    session.save(splits_path_, [&](std::ostream& out) {
      write_splits(out, inputs_.table(), outcome.assessment);
    });
    session.save(predictions_path_, [&](std::ostream& out) {
      write_predictions(out, inputs_.validation.test.value_or(inputs_.table()), outcome.assessment);
    });
    session.save(chosen_columns_path_, [&](std::ostream& out) {
      const Table& table = inputs_.table();
      write_table(out, table, table.find_features(outcome.final_fit.value().features));
    });
    if (!model_first) save_model_of(outcome, false, session);
  }

  void save_model_of(const Outcome& outcome, bool is_hurried, Session& session) const {
    if (model_path_.empty()) return;
    session.attempt([&] {
      if (outcome.model) return save_model(*outcome.model, model_path_);
      if (outcome.final_fit.value().features.empty()) {
        throw InputError(
            fmt::format("no feature was chosen, so there is no model to save in {}.", model_path_));
      }
      const auto train = is_hurried ? train_within_time_limit : train_to_the_end;
      save_model(train(inputs_.table(), outcome, session), model_path_);
    });
  }

  const JobKind& kind_;
  std::unique_ptr<Job> job_;
  Inputs inputs_;
  TableOptions table_options_;
  std::vector<std::string> paths_;
  std::string test_path_;
  std::string splits_path_;
  std::string predictions_path_;
  std::string model_path_;
  std::string chosen_columns_path_;
};

}  // namespace

std::unique_ptr<Command> job_command(const JobKind& kind) {
  return std::make_unique<JobCommand>(kind);
}

}  // namespace swarmsift
