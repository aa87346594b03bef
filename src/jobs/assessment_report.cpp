#include "jobs/assessment_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/numbers.hpp"
#include "jobs/prediction_report.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t most_classes_in_matrix = 12;

Json record_json(const RunRecord& record, const BaselineKeys& keys) {
  return {{"run", record.run + 1},
          {"fold", record.fold ? Json(*record.fold + 1) : Json()},
          {"seed", record.seed},
          {"score", record.held_out_score.value_or(record.training_score)},
          {"is_held_out", record.held_out_score.has_value()},
          {"training_score", record.training_score},
          {keys.score, or_null(record.all_features_score)},
          {"size", record.size},
          {"features", record.features},
          {"seconds", record.seconds}};
}

std::string method_words(const Json& result) {
  const Json& held_out = result.at("held_out");
  const std::size_t runs = held_out.at("run_scores").size();
  const std::string rows = counted(held_out.at("rows"), "row");
  const std::string repeats = runs > 1 ? ", " + counted(runs, "run") : "";
  if (held_out.contains("in_time")) {
    return fmt::format("{} in {}, each after its training rows{}", rows,
                       counted(result.at("runs").size() / std::max<std::size_t>(runs, 1), "period"),
                       repeats);
  }
  if (held_out.at("method") == "holdout") return fmt::format("{} held out{}", rows, repeats);
  if (held_out.at("method") == "test") return fmt::format("{} of the test file{}", rows, repeats);
  return fmt::format("nested {}-fold cross-validation on {}{}",
                     result.at("runs").size() / std::max<std::size_t>(runs, 1), rows, repeats);
}

std::string gain_words(const Json& held_out) {
  const ScoreFormat format(held_out);
  const Json& interval = held_out.at("gain_interval");
  const std::string change = format.change(held_out.at("gain"), interval);
  const double noise =
      (number_in(held_out.at("interval").at(1)) - number_in(held_out.at("interval").at(0))) / 2;
  if (format.metric().sign() *
          (number_in(held_out.at("all_features_score")) - number_in(held_out.at("chance"))) <
      noise / 2)
    return "With all features the estimator is at chance, so that is no baseline to gain on.";
  if (number_in(interval.at(0)) > 0)
    return fmt::format("This is better than using all features ({}).", change);
  if (number_in(interval.at(1)) < 0)
    return fmt::format("It did not help: using all features is better ({}).", change);
  return fmt::format("It did not help or hurt measurably, against all features ({}).", change);
}

std::string chance_words(const Json& held_out) {
  const ScoreFormat format(held_out);
  const double chance = number_in(held_out.at("chance"));
  const double perfect = format.metric().perfect;
  if (chance == perfect && format.metric().output != Output::values)
    return "The held-out rows are all of one class, so they cannot tell this from chance.";
  // That is promising, though unproven: half of the way from chance to a perfect score, or far
  // above chance for so many rows.
  const double lead = (number_in(held_out.at("score")) - chance) / (perfect == 0 ? -chance : 1);
  if (lead > std::min((perfect == 0 ? 1 : 1 - chance) / 2,
                      2 / std::sqrt(number_in(held_out.at("rows"))))) {
    return fmt::format(
        "The held-out rows or groups are too few, or the folds too unlike, to tell this from "
        "chance ({}).",
        format.text(chance));
  }
  return fmt::format(
      "This is no better than chance ({}), as far as these rows can tell. Do not rely on the "
      "result below.",
      format.text(chance));
}

Grid describe_runs(const Json& result, const std::string& unit) {
  const ScoreFormat format(result);
  const Json& records = result.at("runs");
  const Json& estimate = result.at("held_out");
  std::map<std::size_t, std::pair<std::vector<double>, std::vector<double>>> runs;
  for (const Json& record : records) {
    auto& [scores, sizes] = runs[count_in(record.at("run"))];
    scores.push_back(number_in(record.at("score")));
    sizes.push_back(number_in(record.at("size")));
  }
  const bool held_out = records.at(0).at("is_held_out");
  Grid grid{.title = "Runs", .header = {"run", held_out ? "held-out" : "on seen rows", unit}};
  std::vector<double> scores;
  std::vector<double> sizes;
  for (const auto& [run, fits] : runs) {
    scores.push_back(estimate.is_null() ? mean_of(fits.first)
                                        : number_in(estimate.at("run_scores").at(scores.size())));
    sizes.push_back(mean_of(fits.second));
    grid.rows.push_back(
        {std::to_string(run), format.text(scores.back()), fmt::format("{:.1f}", sizes.back())});
  }
  grid.rows.push_back(
      {"mean", format.text(mean_of(scores)), fmt::format("{:.1f}", mean_of(sizes))});
  grid.rows.push_back(
      {"deviation", format.text(deviation_of(scores)), fmt::format("{:.1f}", deviation_of(sizes))});
  return grid;
}

Json held_out_json(const HeldOut& held_out, const BaselineKeys& keys) {
  Json json{{"method", held_out.method},
            {"metric", name_of(held_out.metric)},
            {"score", held_out.score.value},
            {"interval", {held_out.score.low, held_out.score.high}},
            {"rows", held_out.rows},
            {"run_scores", held_out.run_scores},
            {"majority_rate", held_out.majority_rate},
            {"chance", held_out.chance},
            {"beats_chance", held_out.beats_chance()}};
  if (held_out.gain) {
    json[keys.score] = or_null(held_out.all_features_score);
    json[keys.gain] = held_out.gain->value;
    json[keys.gain + "_interval"] = {held_out.gain->low, held_out.gain->high};
  }
  if (held_out.is_in_time) json["in_time"] = true;
  json["classes"] = held_out.classes;
  json["recall"] = held_out.recalls;
  json["confusion"] = held_out.confusion;
  add_predictions(held_out, json);
  return json;
}

Grid describe_classes(const Json& held_out) {
  const auto classes = held_out.at("classes").get<std::vector<std::string>>();
  const bool with_matrix = classes.size() <= most_classes_in_matrix;
  Grid grid{.title = with_matrix ? "Held-out recall, and what each class was taken for"
                                 : "Held-out recall",
            .header = {"class", "recall"}};
  if (with_matrix) grid.header.insert(grid.header.end(), classes.begin(), classes.end());
  for (std::size_t c = 0; c < classes.size(); ++c) {
    const Json& recall = held_out.at("recall").at(c);
    if (std::isnan(number_in(recall))) continue;
    auto& row = grid.rows.emplace_back(std::vector{classes[c], percent(recall)});
    if (!with_matrix) continue;
    for (const Json& count : held_out.at("confusion").at(c)) row.push_back(count.dump());
  }
  return grid;
}

// A plot shows far fewer, and a copy of a larger matrix would take real memory.
constexpr std::size_t most_classes_plotted = 1000;

Figure plot_confusion(const Json& held_out) {
  plot::Confusion matrix{.classes = held_out.at("classes")};
  const Json& rows = list_at(held_out, "confusion");
  require(rows.size() == matrix.classes.size(), "its confusion matrix is not square");
  for (const Json& row : rows) {
    require(row.size() == rows.size(), "its confusion matrix is not square");
    std::vector<double>& counts = matrix.counts.emplace_back();
    for (const Json& count : row) counts.push_back(static_cast<double>(count_in(count)));
  }
  const std::size_t runs = held_out.at("run_scores").size();
  return {"Confusion matrix",
          fmt::format("Held-out rows by their true class and the class they were taken for{}.",
                      runs > 1 ? ", summed over " + counted(runs, "run") : ""),
          matrix};
}

/// Rows for the runs if there are several, else for the folds.
void add_splits(const Json& result, const char* baseline_key, plot::Chart& chart) {
  const ScoreFormat format(result);
  const auto add = [&](const char* unit, const Json& score, const Json& baseline) {
    chart.rows.push_back(fmt::format("{} {}", unit, chart.rows.size()));
    chart.series[0].readings.push_back({format.plotted(score)});
    chart.series[1].readings.push_back({format.plotted(baseline)});
  };
  if (const Json& runs = result.at("held_out").at("run_scores"); runs.size() > 1) {
    for (const Json& score : runs) add("run", score, Json());
  } else if (result.at("runs").size() > 1) {
    for (const Json& fold : result.at("runs")) add("fold", fold.at("score"), fold.at(baseline_key));
  }
}

Figure plot_splits(const Json& result) {
  const ScoreFormat format(result);
  const Json& held_out = result.at("held_out");
  const bool is_tuning = held_out.contains("untuned_score");
  const char* baseline_key = is_tuning ? "untuned_score" : "all_features_score";
  const char* own_name = is_tuning                         ? "tuned"
                         : held_out.contains(baseline_key) ? "chosen features"
                                                           : "";
  plot::Chart chart{.kind = plot::Chart::Kind::dots,
                    .x = format.axis("Held-out " + format.words()),
                    .rows = {"overall"},
                    .series = {{own_name, {held_out_reading(held_out)}},
                               {is_tuning ? "untuned" : "all features",
                                {{format.plotted(held_out.value(baseline_key, Json()))}}}}};
  add_splits(result, baseline_key, chart);
  return {"Held-out score",
          "Measured on rows that no step of the job saw. The bar is the 95% interval.", chart};
}

}  // namespace

void add_assessment(const Assessment& assessment, Json& result, const BaselineKeys& keys) {
  result["held_out"] = assessment.held_out ? held_out_json(*assessment.held_out, keys) : Json();
  result["runs"] = Json::array();
  for (const RunRecord& record : assessment.runs)
    result["runs"].push_back(record_json(record, keys));
}

Paragraph describe_held_out(const Json& result) {
  const Json& held_out = result.at("held_out");
  if (held_out.is_null()) {
    Paragraph lead{
        {"There is no held-out estimate, so no figure below tells the score on new rows."}};
    if (result.at("metric") == "accuracy")
      lead.lines.push_back("Majority rate: " + percent(result.at("majority_rate")) + ".");
    return lead;
  }
  const ScoreFormat format(held_out);
  Paragraph lead{
      {fmt::format("Held-out {}: {} (95% interval {} to {}; {})", format.words(),
                   format.text(held_out.at("score")), format.text(held_out.at("interval").at(0)),
                   format.text(held_out.at("interval").at(1)), method_words(result))}};
  std::string beside = fmt::format(
      "{}: {}.",
      held_out.at("metric") == "accuracy" && !held_out.contains("in_time") ? "Majority rate"
                                                                           : "Chance",
      format.text(held_out.at("chance")));
  if (held_out.contains("gain"))
    beside = "All features: " + format.text(held_out.at("all_features_score")) + ". " + beside;
  lead.lines.push_back(beside);
  if (!held_out.at("beats_chance").get<bool>()) {
    lead.lines.push_back(chance_words(held_out));
  } else if (held_out.contains("gain")) {
    lead.lines.push_back(gain_words(held_out));
  }
  return lead;
}

void append_assessment(const Json& result, const std::string& unit, Document& document) {
  if (const Json& held_out = result.at("held_out"); !held_out.is_null()) {
    if (!held_out.at("classes").empty()) document.emplace_back(describe_classes(held_out));
    append_other_scores(held_out, document);
  }
  const Json& records = list_at(result, "runs");
  if (!records.empty() && records.front().at("run") != records.back().at("run")) {
    document.emplace_back(describe_runs(result, unit));
  }
}

void append_held_out_plots(const Json& result, Document& document) {
  const Json& held_out = result.at("held_out");
  if (held_out.is_null()) return;
  if (const std::size_t classes = held_out.at("classes").size();
      classes > 0 && classes <= most_classes_plotted) {
    document.emplace_back(plot_confusion(held_out));
  }
  append_prediction_plots(held_out, document);
  document.emplace_back(plot_splits(result));
}

plot::Reading held_out_reading(const Json& held_out) {
  const ScoreFormat format(held_out);
  const Json& interval = held_out.at("interval");
  return {format.plotted(held_out.at("score")), format.plotted(interval.at(0)),
          format.plotted(interval.at(1))};
}

}  // namespace swarmsift
