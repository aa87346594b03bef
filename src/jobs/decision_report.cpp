#include "jobs/decision_report.hpp"

#include <fmt/core.h>

#include "jobs/assessment_report.hpp"

namespace swarmsift {
namespace {

Json decisions_in(const Json& result) {
  Json decisions = list_at(result, "rules");
  decisions.push_back(result.at("default"));
  return decisions;
}

}  // namespace

Json decision_json(const std::string& label, const std::string& text, const Coverage& coverage) {
  const auto rows = static_cast<double>(coverage.rows);
  return {{"class", label},
          {"text", text},
          {"rows", coverage.rows},
          {"precision", rows > 0 ? Json(static_cast<double>(coverage.correct) / rows) : Json()}};
}

Grid describe_decisions(const Json& result, const std::string& noun) {
  Grid grid{.title = fmt::format("{} with {} (rows decided and precision are training figures)",
                                 counted(result.at("rules").size(), noun),
                                 counted(result.at("condition_count"), "condition")),
            .header = {"rule", "rows", "precision", ""}};
  const bool has_certainty = result.at("default").contains("certainty");
  if (has_certainty) grid.header.insert(grid.header.begin() + 1, "certainty");
  for (const Json& rule : decisions_in(result)) {
    std::vector<std::string> row{std::to_string(grid.rows.size() + 1)};
    if (has_certainty) row.push_back(fmt::format("{:.3f}", number_in(rule.at("certainty"))));
    row.insert(row.end(), {std::to_string(count_in(rule.at("rows"))), percent(rule.at("precision")),
                           rule.at("text").get<std::string>()});
    grid.rows.push_back(std::move(row));
  }
  return grid;
}

Figure plot_coverage(const Json& result) {
  plot::Chart chart{.x = plot::Axis{"Training rows decided", plot::Spacing::whole_numbers},
                    .series = {{"of the rule's class"}, {"of another class"}}};
  for (const Json& rule : decisions_in(result)) {
    const double rows = number_in(rule.at("rows"));
    const double right = rows * number_in(rule.at("precision"));
    chart.rows.push_back(
        fmt::format("{} ({})", chart.rows.size() + 1, rule.at("class").get<std::string>()));
    chart.series[0].readings.push_back({right});
    chart.series[1].readings.push_back({rows - right});
  }
  return {"Coverage of each rule",
          "Each rule by its number and class. The last is the default. These are the rows that the "
          "rules were learnt from, so new rows will have more errors.",
          chart};
}

std::string training_words(const Json& result) {
  const ScoreFormat format(result);
  return fmt::format("Training {}: {} {}", format.words(), format.text(result.at("training_score")),
                     seen_rows_warning(format));
}

}  // namespace swarmsift
