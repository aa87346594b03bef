
#include "jobs/job.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "core/numbers.hpp"
#include "io/csv_writer.hpp"
#include "jobs/common_options.hpp"

namespace swarmsift {
namespace {

std::string p_text(const Json& p) { return p.is_null() ? "" : fmt::format("{:.2g}", number_in(p)); }

// Whether every table's metric is a share. Rows that name none are from version 0.1.
bool are_shares(const Json& result) {
  return std::ranges::all_of(result.at("rows"), [](const Json& row) {
    return !row.contains("metric") || ScoreFormat(row).is_share();
  });
}

Grid describe_performances(const Json& result) {
  const bool in_percent = are_shares(result);
  const std::string unit = result.at("unit");
  Grid grid{.title = fmt::format(
                "Mean and deviation over {}; p is Wilcoxon's test against {}, Holm-corrected",
                counted(result.at("rows").at(0).at("scores").size(), "run"),
                result.at("ranks").at(0).at("algorithm").get<std::string>()),
            .header = {"table", "algorithm",
                       result.at("is_held_out").get<bool>()
                           ? (in_percent ? "held-out %" : "held-out")
                           : (in_percent ? "% on seen rows" : "on seen rows"),
                       "p", unit, "p", "s/fit"}};
  for (const Json& row : result.at("rows")) {
    const auto number = [&](const char* key) { return number_in(row.at(key)); };
    grid.rows.push_back(
        {row.at("table").get<std::string>() +
             (in_percent ? "" : " (" + ScoreFormat(row).words() + ")"),
         row.at("algorithm"),
         in_percent ? fmt::format("{:.1f} ± {:.1f}", 100 * number("score"),
                                  100 * number("score_deviation"))
                    : fmt::format("{:.4g} ± {:.2g}", number("score"), number("score_deviation")),
         p_text(row.at("p_score")),
         fmt::format("{:.1f} ± {:.1f}", number("size"), number("size_deviation")),
         p_text(row.at("p_size")), fmt::format("{:.2f}", number("seconds"))});
  }
  return grid;
}

Grid describe_ranks(const Json& result) {
  Grid grid{.title = "Friedman's mean ranks over the tables, where 1 is best",
            .header = {"algorithm", "by score", "by " + result.at("unit").get<std::string>()}};
  for (const Json& rank : result.at("ranks")) {
    grid.rows.push_back({rank.at("algorithm"),
                         fmt::format("{:.2f}", number_in(rank.at("by_score"))),
                         fmt::format("{:.2f}", number_in(rank.at("by_size")))});
  }
  grid.rows.push_back(
      {"p", p_text(result.at("friedman_p_score")), p_text(result.at("friedman_p_size"))});
  return grid;
}

/// A row for each table and a series for each algorithm, from `key` and its deviation.
plot::Chart performance_chart(const Json& result, const std::string& key, double scale,
                              const std::string& title) {
  plot::Chart chart{.kind = plot::Chart::Kind::dots,
                    .x = plot::Axis{.title = title, .is_tight = true}};
  for (const Json& rank : result.at("ranks")) chart.series.push_back({rank.at("algorithm")});
  const Json& rows = list_at(result, "rows");
  require(!chart.series.empty() && rows.size() % chart.series.size() == 0,
          "a table lacks an algorithm");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i % chart.series.size() == 0) chart.rows.push_back(rows[i].at("table"));
    const double mean = scale * number_in(rows[i].at(key));
    const double deviation = scale * number_in(rows[i].at(key + "_deviation"));
    chart.series[i % chart.series.size()].readings.push_back(
        {mean, mean - deviation, mean + deviation});
  }
  return chart;
}

Json compare_json(const Comparison& comparison, const std::string& job, const std::string& unit) {
  Json result{{"study", "compare"},
              {"job", job},
              {"unit", unit},
              {"simulated", false},
              {"is_held_out", comparison.held_out}};
  const std::size_t algorithms = comparison.algorithms.size();
  for (std::size_t table = 0; table < comparison.tables.size(); ++table) {
    for (std::size_t algorithm = 0; algorithm < algorithms; ++algorithm) {
      const auto& [scores, sizes, seconds, metric] = comparison.results[table][algorithm];
      result["rows"].push_back({{"table", comparison.tables[table]},
                                {"algorithm", comparison.algorithms[algorithm]},
                                {"metric", name_of(metric)},
                                {"score", mean_of(scores)},
                                {"score_deviation", deviation_of(scores)},
                                {"p_score", nullptr},
                                {"size", mean_of(sizes)},
                                {"size_deviation", deviation_of(sizes)},
                                {"p_size", nullptr},
                                {"seconds", seconds},
                                {"scores", scores},
                                {"sizes", sizes}});
    }
  }
  for (const PairedTest& test : comparison.tests) {
    Json& row = result["rows"][test.table * algorithms + test.algorithm];
    row["p_score"] = test.p_score;
    row["p_size"] = test.p_size;
  }
  for (std::size_t algorithm = 0; algorithm < algorithms; ++algorithm) {
    result["ranks"].push_back({{"algorithm", comparison.algorithms[algorithm]},
                               {"by_score", comparison.by_score.mean_ranks[algorithm]},
                               {"by_size", comparison.by_size.mean_ranks[algorithm]}});
  }
  result["friedman_p_score"] = comparison.by_score.p;
  result["friedman_p_size"] = comparison.by_size.p;
  return result;
}

Document describe_compare(const Json& result) {
  const std::string caption = "The mean over the runs. A bar reaches one deviation to each side.";
  const std::string score =
      (result.at("is_held_out").get<bool>() ? "Held-out score"
                                            : "Score on seen rows, too high for new ones") +
      std::string(are_shares(result) ? " (%)" : "");
  const std::string size = fmt::format("Size ({})", result.at("unit").get<std::string>());
  return {Figure{"Score by table", caption,
                 performance_chart(result, "score", are_shares(result) ? 100 : 1, score)},
          Figure{"Size by table", caption, performance_chart(result, "size", 1, size)},
          describe_performances(result), describe_ranks(result)};
}

std::string compare_csv(const Json& result) {
  const std::vector<std::string> keys{"table",           "algorithm", "score",
                                      "score_deviation", "p_score",   "size",
                                      "size_deviation",  "p_size",    "seconds"};
  std::string csv;
  for (const std::string& key : keys) csv += key + ",";
  csv += "is_held_out,mean_rank_by_score,mean_rank_by_size\n";
  const Json& ranks = result.at("ranks");
  std::size_t index = 0;
  for (const Json& row : result.at("rows")) {
    for (const std::string& key : keys) {
      const Json& cell = row.at(key);
      csv += (cell.is_string() ? csv_cell(cell.get<std::string>())
              : cell.is_null() ? ""
                               : cell.dump()) +
             ",";
    }
    const Json& rank = ranks.at(index++ % ranks.size());
    csv += fmt::format("{},{},{}\n", result.at("is_held_out").dump(), rank.at("by_score").dump(),
                       rank.at("by_size").dump());
  }
  return csv;
}

// The file's name without its folder and endings, unless that would make two tables alike.
std::vector<NamedTable> with_short_names(const std::vector<NamedTable>& tables) {
  const auto stem = [](const NamedTable& table) {
    const std::string name = std::filesystem::path(table.name).filename().string();
    return name.substr(0, name.find('.', 1));
  };
  std::vector<NamedTable> named = tables;
  for (NamedTable& table : named) {
    if (std::ranges::count(tables, stem(table), stem) == 1) table.name = stem(table);
  }
  return named;
}

class CompareJob final : public Job {
 public:
  explicit CompareJob(const JobKind& kind)
      : name_(kind.help.name),
        unit_(kind.learning.value().unit),
        algorithms_(kind.learning.value().algorithms),
        job_(kind.make()) {}

  void declare(Options& options) override {
    options.section("Search");
    options.list("--algorithms", algorithms_, "The others are tested against the first");
    job_->declare_compared(options);
    algorithm_ = options.take("--algorithm");
    options.named("--algorithms").help += ". Any of " + listed(algorithm_.choices);
    declare_validation(options, validation_);
    options.named("--validate").help = "How rows are held out; auto is a holdout in each run";
  }

  void declare_files(Options& options) override {
    options.named("--time-limit").help =
        "For the whole study, which fails if it is unfinished; auto is no limit";
    options.output_file("--csv", csv_path_, "Write the results as CSV");
  }

  std::vector<std::string> columns_set_aside() const override {
    std::vector<std::string> columns = job_->columns_set_aside();
    columns.push_back(validation_.outer_fold_column);
    return columns;
  }

  void prepare(RuntimeOptions& /*runtime*/) override {
    for (std::string& name : algorithms_) {
      name = algorithm_.choices[parse_word("--algorithms", name, algorithm_.choices)];
    }
    // The runs redraw the splits, so one split each is enough.
    if (validation_.method == Validation::automatic && !validation_.outer_folds &&
        validation_.outer_fold_column.empty()) {
      validation_.method = Validation::holdout;
    }
  }

  Outcome run(const Inputs& inputs, const Runtime& runtime) override {
    const Contest contest = [&](std::size_t algorithm, const Table& table, const Runtime& step) {
      algorithm_.set(algorithms_[algorithm]);
      return job_->run({{{"", table}}, validation_}, step).assessment;
    };
    const Json result = compare_json(
        compare_algorithms(algorithms_, with_short_names(inputs.tables), contest, runtime), name_,
        unit_);
    const Writer csv = [result](std::ostream& out) { out << compare_csv(result); };
    return {.result = result, .files = {{csv_path_, csv}}};
  }

 private:
  std::string name_;
  std::string unit_;
  std::vector<std::string> algorithms_;
  std::unique_ptr<Job> job_;
  Option algorithm_;
  ValidationOptions validation_{.runs = 10};
  std::string csv_path_;
};

}  // namespace

JobKind compare_job(const JobKind& compared) {
  const std::string& name = compared.help.name;
  return {.help = {"study compare " + name,
                   fmt::format("Compare the algorithms of `{}` on the same splits", name),
                   "data/glass.csv data/wine.csv --runs 10 --seed 1"},
          .title = "Comparison of algorithms",
          .describe = describe_compare,
          .make = [compared] { return std::make_unique<CompareJob>(compared); },
          .tables = JobKind::Tables::many,
          .regresses = compared.regresses};
}

}  // namespace swarmsift
