#include <fmt/ranges.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/learning_files.hpp"
#include "cli/session.hpp"
#include "report/study_report.hpp"

namespace swarmsift {
namespace {

template <class Number, class Parse>
void declare_numbers(Options& options, const std::string& name, std::vector<Number>& numbers,
                     Parse parse, Range range, const std::string& help) {
  const auto set = [&numbers, name, parse, range](const std::string& text) {
    numbers.clear();
    for (const std::string& item : split_list(text)) numbers.push_back(parse(name, item, range));
    if (numbers.empty()) throw InputError(name + " is empty. Give numbers such as 2,4.");
  };
  options.add({.name = name, .placeholder = "A,B", .help = help, .set = set, .get = [&numbers] {
                 return fmt::format("{}", fmt::join(numbers, ","));
               }});
}

/// `study scaling` and `study straggler`, which differ only in their defaults.
class TimingCommand final : public Command {
 public:
  explicit TimingCommand(bool straggler) : straggler_(straggler) {
    if (straggler) timing_.slowdowns = {2, 10};
  }

  Help help() const override {
    if (straggler_) {
      return {"study straggler", "Time each schedule with and without slowed workers",
              "--simulate-ms 20 --processes 16 --slowdown 2,10"};
    }
    return {"study scaling", "Time each schedule on more and more workers",
            "data/vehicle.csv --processes 1,2 --csv scaling.csv"};
  }

  void declare(Options& options, Session& session) override {
    options.positional("FILE", path_, "The labelled table; not needed with --simulate-ms");
    options.named("FILE").required = false;
    declare_study(options);
    table_options_.declare(options);
    declare_scoring(options, timing_.scoring);
    session.declare_runtime();
    options.named("--schedule").help = "When scores are applied; auto is each of them in turn";
    options.named("--checkpoint").help = "Refused, since a study measures time";
    session.declare_output();
    options.output_file("--csv", csv_path_, "Write the results as CSV");
  }

  void run(Session& session) override {
    adopt(session.runtime_options());
    const Table table = read(session);
    const Runtime& runtime = session.start();
    if (straggler_ && timing_.processes.empty()) timing_.processes = {runtime.worker_count()};
    const Json result = timings_json(straggler_ ? "straggler" : "scaling",
                                     time_searches(table, timing_, runtime), timing_);
    session.finish(result);
    session.save(csv_path_, [&](std::ostream& out) { write_timings_csv(out, result); });
  }

 private:
  void declare_study(Options& options) {
    options.section("Study");
    declare_numbers(options, "--processes", timing_.processes, parse_whole, {1, 1e6},
                    fmt::format("Numbers of ranks or, without mpirun, of threads; without it, {}",
                                straggler_ ? "all" : "1, 2, 4 and so on"));
    options.number("--repeats", timing_.repeats, {1, 1000}, "How often each row is timed");
    declare_numbers(options, "--slowdown", timing_.slowdowns, parse_number, {1, 1000},
                    "Add rows in which the stragglers take so many times as long");
    options.number("--stragglers", timing_.stragglers, {1, 1e6}, "How many workers are slowed");
    options.number("--particles", timing_.particles, {1, 1e6},
                   "The swarm's size; auto is 4 for each of the most processes, and at least 30");
    options.number("--evaluations", timing_.evaluations, {1, 1e8},
                   "Proposals for each search; auto is 10 for each particle");
    options.number("--simulate-ms", simulate_ms_, {0, 1e7, true},
                   "Replace evaluations by sleeps with this mean; auto is real evaluations", "MS");
    options.number("--simulate-sigma", simulate_sigma_, {0, 3},
                   "The deviation of a sleep's logarithm");
  }

  void adopt(RuntimeOptions& runtime) {
    if (!runtime.checkpoint.empty()) {
      throw InputError("a study measures time, so it cannot resume. Drop --checkpoint.");
    }
    if (runtime.schedule) timing_.schedules = {*runtime.schedule};
    timing_.reissue = runtime.reissue;
    if (simulate_ms_) timing_.simulation = {*simulate_ms_ / 1000, simulate_sigma_};
    const std::vector<std::size_t>& counts = timing_.processes;
    if (runtime.cluster == nullptr && !runtime.threads && !counts.empty()) {
      runtime.threads =
          std::min<std::size_t>(*std::max_element(counts.begin(), counts.end()), 4096);
    }
  }

  Table read(Session& session) const {
    if (path_.empty() && simulate_ms_) return {};
    if (path_.empty())
      throw InputError("a study needs a table. Name a FILE, or give --simulate-ms.");
    Table table = table_options_.read(path_, columns_set_aside(timing_), session);
    session.identify("data", table);
    return table;
  }

  bool straggler_;
  std::string path_;
  std::string csv_path_;
  TableOptions table_options_;
  TimingOptions timing_;
  std::optional<double> simulate_ms_;
  double simulate_sigma_ = Simulation().sigma;
};

}  // namespace

std::unique_ptr<Command> scaling_command() { return std::make_unique<TimingCommand>(false); }

std::unique_ptr<Command> straggler_command() { return std::make_unique<TimingCommand>(true); }

}  // namespace swarmsift
