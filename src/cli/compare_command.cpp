#include "cli/compare_command.hpp"

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "cli/session.hpp"
#include "report/compare_report.hpp"

namespace swarmsift {
namespace {

// The file's name without its folder and endings, unless that would make two tables alike.
std::string table_name(const std::string& path, const std::vector<std::string>& paths) {
  const auto stem = [](const std::string& full) {
    const std::string name = std::filesystem::path(full).filename().string();
    return name.substr(0, name.find('.', 1));
  };
  const auto alike = [&](const std::string& other) { return stem(other) == stem(path); };
  return std::count_if(paths.begin(), paths.end(), alike) == 1 ? stem(path) : path;
}

class CompareCommand final : public Command {
 public:
  explicit CompareCommand(ComparedJob job) : job_(std::move(job)), algorithms_(job_.algorithms) {}

  Help help() const override;
  void declare(Options& options, Session& session) override;
  void run(Session& session) override;

 private:
  ComparedJob job_;
  std::vector<std::string> paths_;
  std::vector<std::string> algorithms_;
  std::string csv_path_;
  TableOptions table_options_;
  ValidationOptions validation_{.runs = 10};
};

Help CompareCommand::help() const {
  return {"study compare " + job_.name,
          fmt::format("Compare the algorithms of `{}` on the same splits", job_.name),
          "data/glass.csv data/wine.csv --runs 10 --seed 1"};
}

void CompareCommand::declare(Options& options, Session& session) {
  options.positionals("FILE", paths_, "The labelled tables");
  table_options_.declare(options);
  options.section("Search");
  options.list("--algorithms", algorithms_, "The others are tested against the first");
  job_.declare(options);
  declare_validation(options, validation_);
  options.named("--validate").help = "How rows are held out; auto is a holdout in each run";
  session.declare_runtime();
  options.named("--time-limit").help =
      "For the whole study, which fails if it is unfinished; auto is no limit";
  session.declare_output();
  options.output_file("--csv", csv_path_, "Write the results as CSV");
}

void CompareCommand::run(Session& session) {
  std::vector<std::size_t> positions;
  for (std::string& algorithm : algorithms_) {
    positions.push_back(parse_word("--algorithms", algorithm, job_.algorithms));
    algorithm = job_.algorithms[positions.back()];
  }
  // The runs redraw the splits, so one split each is enough.
  if (validation_.method == Validation::automatic && !validation_.outer_folds &&
      validation_.outer_fold_column.empty()) {
    validation_.method = Validation::holdout;
  }
  std::vector<std::string> aside = job_.columns_set_aside();
  aside.push_back(validation_.outer_fold_column);
  std::vector<NamedTable> tables;
  for (const std::string& path : paths_) {
    tables.push_back({table_name(path, paths_), table_options_.read(path, aside, session)});
    session.identify(fmt::format("table_{}", tables.size()), tables.back().table);
  }

  const Contest contest = [&](std::size_t algorithm, const Table& table, const Runtime& runtime) {
    return job_.run(positions[algorithm], table, validation_, runtime);
  };
  const Json result = compare_json(
      compare_algorithms(algorithms_, tables, contest, session.start()), job_.name, job_.unit);
  session.finish(result);
  session.save(csv_path_, [&](std::ostream& out) { out << compare_csv(result); });
}

}  // namespace

std::unique_ptr<Command> compare_command(ComparedJob job) {
  return std::make_unique<CompareCommand>(std::move(job));
}

}  // namespace swarmsift
