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
  std::ranges::stable_sort(subsets, std::greater(),
                           [&](const auto& entry) { return format.metric().sign() * entry.first; });
  plot::Chart chart{.kind = plot::Chart::Kind::dots,
                    .x = format.axis("Cross-validated " + format.words()),
                    .series = {plot::Series()}};
  for (const auto& [score, name] : subsets) {
    chart.rows.push_back(name);
    chart.series[0].readings.push_back({score});
  }
  return {"The subsets, best first",
          "A score is " + format.flattery() +
              " for new rows if its subset was chosen with the help of these rows.",
          chart};
}

Json score_json(const SubsetScores& scores) {
  return {{"metric", name_of(scores.metric)},
          {"search_rows", scores.rows},
          {"results", subsets_json(scores.results)}};
}

Document describe_score(const Json& result) {
  const ScoreFormat format(result);
  const bool is_tested = result.contains("held_out");
  Grid grid{.title = fmt::format("Cross-validated {} on {}", format.words(),
                                 counted(result.at("search_rows"), "row")),
            .header = {"size", "score", "features"}};
  if (format.metric().output == Output::labels)
    grid.title += fmt::format(" (majority rate {})", percent(result.at("majority_rate")));
  if (is_tested) grid.header.insert(grid.header.begin() + 2, {"on the test rows", "95% interval"});
  for (const Json& scored : result.at("results")) {
    auto& row = grid.rows.emplace_back(std::vector{std::to_string(scored.at("features").size()),
                                                   format.text(scored.at("cv_score"), 2),
                                                   listed(scored.at("features"), 12)});
    if (!is_tested) continue;
    const Json& interval = scored.at("held_out_interval");
    row.insert(row.begin() + 2,
               {format.text(scored.at("held_out_score"), 2),
                format.text(interval.at(0)) + " to " + format.text(interval.at(1))});
  }
  if (!is_tested) return {grid, plot_scores(result)};
  Document document{describe_held_out(result), grid};
  if (grid.rows.size() > 1) {
    std::get<Paragraph>(document[0])
        .lines.emplace_back("That is the first subset's, as are the details below the table.");
    document.emplace_back(plot_scores(result));
  }
  append_held_out_plots(result, document);
  append_assessment(result, "features", document);
  return document;
}

class ScoreJob final : public Job {
 public:
  void declare(Options& options) override {
    options.section("Subsets");
    options.list("--features", features_,
                 "The subset to score; without it and --subsets, all features");
    options.input_file("--subsets", subsets_path_, "Many subsets, one list a line");
    declare_scoring(options, scoring_);
    declare_estimator(options, scoring_.estimator);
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
    const bool is_tested = inputs.validation.test.has_value();
    Outcome outcome{score_json(score_subsets(
        table, subsets, scoring_,
        is_tested ? runtime.step("scores", 0, 0.5).with_seed(runtime.seed()) : runtime))};
    if (!is_tested) return outcome;
    std::vector<Assessment> assessments(subsets.size());
    runtime.step("tests", 0.5, 1)
        .for_each("subset", subsets.size(), [&](std::size_t i, const Runtime& step) {
          Assessment assessment = assess_subset(table, subsets[i], scoring_, inputs.validation,
                                                step.with_seed(runtime.seed()));
          if (!assessment.held_out) throw Stopped();
          if (i > 0) assessment.held_out->predictions = {};
          assessments[i] = std::move(assessment);
        });
    for (std::size_t i = 0; i < subsets.size(); ++i) {
      const Estimate& score = assessments[i].held_out.value().score;
      outcome.result["results"][i].update(
          {{"held_out_score", score.value}, {"held_out_interval", {score.low, score.high}}});
    }
    add_assessment(outcome.assessment = assessments.front(), outcome.result);
    return outcome;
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
          .make = make_job<ScoreJob>,
          .takes_test = true,
          .regresses = true};
}

}  // namespace swarmsift
