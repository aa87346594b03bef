
#include "jobs/job.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <set>

#include "core/numbers.hpp"
#include "jobs/common_options.hpp"
#include "jobs/report.hpp"
#include "jobs/study/plots.hpp"
#include "jobs/study/simulation.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

double busy_share(const Usage& usage) {
  std::vector<double> seconds;
  for (const WorkerUsage& worker : usage.workers) seconds.push_back(worker.busy_seconds);
  return mean_of(seconds) / usage.seconds;
}

Json timing_row_json(const TimingRow& row, bool simulated) {
  Json repeats = Json::array();
  std::vector<double> busy;
  std::vector<double> scores;
  std::vector<double> sizes;
  bool oversubscribed = false;
  for (const auto& [usage, cv_score, size] : row.repeats) {
    repeats.push_back({{"seconds", usage.seconds},
                       {"evaluations", usage.evaluations},
                       {"reissued", usage.reissued},
                       {"cv_score", or_null(cv_score)},
                       {"size", or_null(size)},
                       {"workers", workers_json(usage.workers)}});
    busy.push_back(busy_share(usage));
    if (cv_score) scores.push_back(*cv_score);
    if (size) sizes.push_back(static_cast<double>(*size));
    oversubscribed = usage.oversubscribed;
  }
  const auto mean = [](const std::vector<double>& values) {
    return values.empty() ? Json() : Json(mean_of(values));
  };
  return {{"processes", row.trial.workers},
          {"schedule", name_of(row.trial.schedule)},
          {"slowdown", row.trial.slowdown},
          {"stragglers", row.trial.stragglers},
          {"reissue", row.trial.reissue},
          {"seconds", row.seconds},
          {"seconds_deviation", row.repeats.size() > 1 ? Json(row.deviation) : Json()},
          {"serial_seconds", row.serial_seconds},
          {"speedup", row.speedup()},
          {"efficiency", row.efficiency()},
          {"serial_fraction", or_null(row.serial_fraction())},
          {"busy_share", mean(busy)},
          {"cv_score", mean(scores)},
          {"size", mean(sizes)},
          {"simulated", simulated},
          {"oversubscribed", oversubscribed},
          {"repeats", repeats}};
}

Paragraph describe_workload(const Json& result) {
  Paragraph paragraph{
      {fmt::format("Every row is one search of {} and {}, with no cache and no early stop.",
                   counted(result.at("particles"), "particle"),
                   counted(result.at("evaluations_per_search"), "evaluation"))}};
  std::vector<std::string>& lines = paragraph.lines;
  if (result.at("simulated").get<bool>()) {
    lines.push_back(fmt::format(
        "This is simulated: evaluations are sleeps with a mean of {:g} ms (lognormal, sigma {:g}), "
        "and the time on one process is their sum.",
        number_in(result.at("simulate_ms")), number_in(result.at("simulate_sigma"))));
  } else {
    lines.emplace_back("Scores are from the rows that were searched, so too good for new rows.");
  }
  if (result.at("oversubscribed").get<bool>()) {
    lines.emplace_back("Rows marked * have more processes than cores.");
  }
  if (!result.at("reissue").get<bool>()) lines.emplace_back("Nothing was re-issued.");
  lines.push_back("Hosts: " + listed(result.at("hosts"), 8) + ".");
  return paragraph;
}

std::string timing_cell(const Json& value, int decimals, double scale = 1.0) {
  const double number = scale * number_in(value);
  return std::isfinite(number) ? fmt::format("{:.{}f}", number, decimals) : "";
}

void drop_empty_columns(Grid& grid) {
  for (auto column = std::ssize(grid.header); column-- > 0;) {
    const auto is_empty = [&](const auto& cells) { return cells.begin()[column].empty(); };
    if (!std::all_of(grid.rows.begin(), grid.rows.end(), is_empty)) continue;
    grid.header.erase(grid.header.begin() + column);
    for (auto& cells : grid.rows) cells.erase(cells.begin() + column);
  }
}

Grid describe_timing_rows(const Json& result) {
  const bool in_percent = !result.contains("metric") || ScoreFormat(result).is_share();
  Grid grid{
      .title = fmt::format("Median times of up to {}", counted(result.at("repeats"), "repeat")),
      .header = {"schedule", "processes", "", "stragglers", "seconds", "±", "x undisturbed",
                 "speedup", "efficiency", "Karp-Flatt", "busy %",
                 in_percent ? "score %" : ScoreFormat(result).words(), "size"}};
  double undisturbed = 0;
  for (const Json& row : result.at("rows")) {
    const double slowdown = number_in(row.at("slowdown"));
    const bool slowed = slowdown != 1;
    if (!slowed) undisturbed = number_in(row.at("seconds"));
    grid.rows.push_back(
        {row.at("schedule"), timing_cell(row.at("processes"), 0),
         row.at("oversubscribed").get<bool>() ? "*" : "",
         slowed ? fmt::format("{} at {:g}x", count_in(row.at("stragglers")), slowdown) : "",
         timing_cell(row.at("seconds"), 3), timing_cell(row.at("seconds_deviation"), 3),
         slowed ? timing_cell(row.at("seconds"), 2, 1 / undisturbed) : "",
         timing_cell(row.at("speedup"), 2), timing_cell(row.at("efficiency"), 3),
         timing_cell(row.at("serial_fraction"), 4), timing_cell(row.at("busy_share"), 0, 100),
         timing_cell(row.at("cv_score"), in_percent ? 1 : 3, in_percent ? 100 : 1),
         timing_cell(row.at("size"), 1)});
  }
  drop_empty_columns(grid);
  return grid;
}

Json timings_json(const std::string& study, const Timings& timings, const TimingOptions& options) {
  const std::optional<Simulation>& simulation = options.simulation;
  Json rows = Json::array();
  std::set<std::string> hosts;
  std::size_t threads = 1;
  bool oversubscribed = false;
  std::size_t most_workers = 0;
  for (const TimingRow& row : timings.rows)
    most_workers = std::max(most_workers, row.trial.workers);
  for (const TimingRow& row : timings.rows) {
    rows.push_back(timing_row_json(row, simulation.has_value()));
    if (row.repeats.empty()) continue;
    if (row.trial.workers == most_workers) {
      rows.back()["timeline"] = timeline_json(row.repeats.back().usage.timeline);
    }
    const Usage& usage = row.repeats.front().usage;
    oversubscribed = oversubscribed || usage.oversubscribed;
    for (const WorkerUsage& worker : usage.workers) {
      hosts.insert(worker.host);
      threads = std::max(threads, worker.thread + 1);
    }
  }
  return {
      {"study", study},
      {"schedule", options.schedules.size() == 1 ? name_of(options.schedules.front()) : "every"},
      {"simulated", simulation.has_value()},
      {"simulate_ms", simulation ? Json(1000 * simulation->mean_seconds) : Json()},
      {"simulate_sigma", simulation ? Json(simulation->sigma) : Json()},
      {"oversubscribed", oversubscribed},
      {"particles", timings.particles},
      {"evaluations_per_search", timings.evaluations},
      {"repeats", options.repeats},
      {"reissue", options.reissue},
      {"hosts", hosts},
      {"threads", threads},
      {"rows", rows}};
}

Document describe_timings(const Json& result) {
  Document document{describe_workload(result)};
  append_timing_plots(result, document);
  document.emplace_back(describe_timing_rows(result));
  return document;
}

void write_timings_csv(std::ostream& out, const Json& result) {
  const auto write_line = [&](const Json& row, bool names) {
    const char* separator = "";
    for (const auto& [name, value] : row.items()) {
      if (value.is_structured()) continue;
      out << std::exchange(separator, ",");
      if (names || value.is_string()) {
        out << (names ? name : value.get<std::string>());
      } else if (!value.is_null()) {
        out << value;
      }
    }
    out << '\n';
  };
  write_line(result.at("rows").front(), true);
  for (const Json& row : result.at("rows")) write_line(row, false);
}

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
template <bool straggler>
class TimingJob final : public Job {
 public:
  void declare(Options& options) override {
    if (straggler) timing_.slowdowns = {2, 10};
    options.section("Study");
    declare_numbers(options, "--processes", timing_.processes, parse_whole, {1, 1e6},
                    fmt::format("Numbers of ranks or, without mpirun, of threads; without it, {}",
                                straggler ? "all" : "1, 2, 4 and so on"));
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
    declare_scoring(options, timing_.scoring);
  }

  void declare_files(Options& options) override {
    options.named("FILE").help = "The labelled table; not needed with --simulate-ms";
    options.named("--schedule").help = "When scores are applied; auto is each of them in turn";
    options.named("--checkpoint").help = "Refused, since a study measures time";
    options.output_file("--csv", csv_path_, "Write the results as CSV");
  }

  std::vector<std::string> columns_set_aside() const override {
    return columns_of(timing_.scoring);
  }

  void prepare(RuntimeOptions& runtime) override {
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

  Outcome run(const Inputs& inputs, const Runtime& runtime) override {
    if (inputs.tables.empty() && !simulate_ms_)
      throw InputError("a study needs a table. Name a FILE, or give --simulate-ms.");
    if (straggler && timing_.processes.empty()) timing_.processes = {runtime.worker_count()};
    const Table table = inputs.tables.empty() ? Table() : inputs.table();
    Json result = timings_json(straggler ? "straggler" : "scaling",
                               time_searches(table, timing_, runtime), timing_);
    if (!inputs.tables.empty())
      result["metric"] = name_of(metric_for(table, timing_.scoring.metric));
    const Writer csv = [result](std::ostream& out) { write_timings_csv(out, result); };
    return {.result = result, .files = {{csv_path_, csv}}};
  }

 private:
  std::string csv_path_;
  TimingOptions timing_;
  std::optional<double> simulate_ms_;
  double simulate_sigma_ = Simulation().sigma;
};

}  // namespace

JobKind scaling_job() {
  return {.help = {"study scaling", "Time each schedule on more and more workers",
                   "data/vehicle.csv --processes 1,2 --csv scaling.csv"},
          .title = "Scaling study",
          .describe = describe_timings,
          .make = make_job<TimingJob<false>>,
          .add_problems = add_study_problems,
          .tables = JobKind::Tables::at_most_one};
}

JobKind straggler_job() {
  return {.help = {"study straggler", "Time each schedule with and without slowed workers",
                   "--simulate-ms 20 --processes 16 --slowdown 2,10"},
          .title = "Straggler study",
          .describe = describe_timings,
          .make = make_job<TimingJob<true>>,
          .tables = JobKind::Tables::at_most_one};
}

}  // namespace swarmsift
