#include "jobs/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "jobs/assessment_report.hpp"
#include "jobs/common_options.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

Figure plot_scores(const Json& result) {
  const ScoreFormat format(result);
  std::vector<std::pair<double, std::string>> subsets;
  for (const Json& scored : result.at("results")) {
    const double score = format.plotted(scored.at("cv_score"));
    if (!std::isnan(score)) subsets.emplace_back(score, listed(scored.at("features"), 3));
  }
  std::ranges::stable_sort(subsets, std::greater(), [](const auto& entry) { return entry.first; });
  plot::Chart chart{.kind = plot::Chart::Kind::dots,
                    .x = format.axis("Cross-validated " + format.words()),
                    .series = {plot::Series()}};
  for (const auto& [score, name] : subsets) {
    chart.rows.push_back(name);
    chart.series[0].readings.push_back({score});
  }
  return {"The subsets, best first",
          "A score is too high for new rows if its subset was chosen with the help of these rows.",
          chart};
}

Json score_json(const SubsetScores& scores) {
  return {{"metric", name_of(scores.metric)},
          {"search_rows", scores.rows},
          {"results", subsets_json(scores.results)}};
}

Document describe_score(const Json& result) {
  const ScoreFormat format(result);
  Grid grid{.title = fmt::format("Cross-validated {} on {} (majority rate {})", format.words(),
                                 counted(result.at("search_rows"), "row"),
                                 percent(result.at("majority_rate"))),
            .header = {"size", "score", "features"}};
  for (const Json& scored : result.at("results")) {
    grid.rows.push_back({std::to_string(scored.at("features").size()),
                         format.text(scored.at("cv_score"), 2), listed(scored.at("features"), 12)});
  }
  return {grid, plot_scores(result)};
}

class ScoreJob final : public Job {
 public:
  void declare(Options& options) override {
    options.section("Subsets");
    options.list("--features", features_,
                 "The subset to score; without it and --subsets, all features");
    options.input_file("--subsets", subsets_path_, "Many subsets, one list a line");
    declare_scoring(options, scoring_);
  }

  std::vector<std::string> columns_set_aside() const override { return columns_of(scoring_); }

  Outcome run(const Inputs& inputs, const Runtime& runtime) override {
    const Table& table = inputs.table();
    std::vector<std::vector<std::string>> subsets;
    if (!subsets_path_.empty()) {
      subsets = read_lists(subsets_path_);
      if (subsets.empty())
        throw InputError(subsets_path_ + ": it lists no subset. Give one A,B list a line.");
    }
    if (!features_.empty()) subsets.insert(subsets.begin(), features_);
    if (subsets.empty()) subsets.push_back(table.names(table.all_features()));
    return {score_json(score_subsets(table, subsets, scoring_, runtime))};
  }

 private:
  std::vector<std::string> features_;
  std::string subsets_path_;
  ScoringOptions scoring_;
};

}  // namespace

JobKind score_job() {
  return {.help = {"score", "Cross-validate given subsets of features",
                   "data/glass.csv --features RI,Mg,Al"},
          .title = "Subset scores",
          .describe = describe_score,
          .make = make_job<ScoreJob>};
}

}  // namespace swarmsift
