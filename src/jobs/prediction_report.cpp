#include "jobs/prediction_report.hpp"

#include <fmt/core.h>

#include <array>

#include "core/numbers.hpp"
#include "evaluate/intervals.hpp"
#include "evaluate/ranking.hpp"

namespace swarmsift {
namespace {

constexpr double curve_resolution = 0.005;
constexpr std::size_t most_calibration_bins = 10;
constexpr std::size_t least_rows_in_bin = 20;
constexpr std::size_t most_rows_plotted = 500;

Json estimate_json(const Estimate& estimate) {
  return {{"score", estimate.value}, {"interval", {estimate.low, estimate.high}}};
}

/// The curve's points, without those that lie too near the one before to be seen.
template <class Place>
Json curve_json(std::span<const Detected> detected, Place place_of) {
  Json points = Json::array();
  std::array<double, 2> last{-1, -1};
  for (const Detected& each : detected) {
    const std::array<double, 2> point = place_of(each);
    if (&each != &detected.back() &&
        std::hypot(point[0] - last[0], point[1] - last[1]) < curve_resolution)
      continue;
    points.push_back({with_digits(point[0], 4), with_digits(point[1], 4)});
    last = point;
  }
  return points;
}

// Bins hold about as many rows each, and never part rows of one probability.
Json calibration_json(const Target& target, const std::vector<double>& probabilities,
                      const Thresholds& thresholds, std::size_t rows) {
  const auto& [detected, places] = thresholds;
  const std::size_t count =
      std::clamp<std::size_t>(rows / least_rows_in_bin, 2, most_calibration_bins);
  const double total = target.total_weight();
  std::vector<std::array<double, 3>> bins(count + 1);
  for (std::size_t row = 0; row < target.size(); ++row) {
    const Detected& above = detected[places[row] - 1];
    auto& [weight, expected, found] = bins[static_cast<std::size_t>(
        (above.hits + above.false_alarms) / total * static_cast<double>(count))];
    weight += target.weight(row);
    expected += target.weight(row) * probabilities[2 * row + target.positive()];
    found += target.labels()[row] == target.positive() ? target.weight(row) : 0;
  }
  Json json = Json::array();
  std::ranges::reverse(bins);
  for (const auto& [weight, expected, found] : bins) {
    if (weight == 0) continue;
    const Estimate share =
        wilson(std::min(found / weight, 1.0), weight / total * static_cast<double>(rows));
    json.push_back({{"probability", expected / weight},
                    {"share", share.value},
                    {"interval", {share.low, share.high}}});
  }
  return json;
}

void add_curves(const HeldOut& held_out, Json& json) {
  const HeldOutRows& rows = held_out.predictions;
  const Target target(rows.labels, 2, rows.weights, held_out.positive);
  const Thresholds thresholds = thresholds_of(target, rows.probabilities, held_out.positive);
  const std::span detected(thresholds.detected);
  const Detected all = detected.back();
  json["roc"] = curve_json(detected, [&](const Detected& each) {
    return std::array{each.false_alarms / all.false_alarms, each.hits / all.hits};
  });
  json["precision_recall"] = curve_json(detected.subspan(1), [&](const Detected& each) {
    return std::array{each.hits / all.hits, each.precision()};
  });
  json["calibration"] = calibration_json(target, rows.probabilities, thresholds, held_out.rows);
}

plot::Curve curve_through(const Json& points, plot::Stroke stroke) {
  plot::Curve curve{"", stroke};
  for (const Json& point : points)
    curve.vertices.push_back({number_in(point.at(0)), {number_in(point.at(1))}});
  return curve;
}

plot::Curves on_unit_square(const std::string& x, const std::string& y, plot::Curve curve,
                            plot::Curve guide) {
  return {.x = plot::Axis{.title = x, .reaches = {0, 1}},
          .y = plot::Axis{.title = y, .reaches = {0, 1}},
          .curves = {std::move(guide), std::move(curve)}};
}

void append_two_class_plots(const Json& held_out, Document& document) {
  const std::string positive = held_out.at("positive");
  const auto score = [&](Metric metric) {
    return ScoreFormat(metric).text(held_out.at("scores").at(name_of(metric)).at("score"));
  };
  const auto guide = [](const std::string& name, double left, double right) {
    return plot::Curve{name, plot::Stroke::guide, {{0, {left}}, {1, {right}}}};
  };
  document.emplace_back(
      Figure{"ROC curve",
             fmt::format(
                 "Held-out rows, as the threshold on the probability of '{}' falls. The AUC is {}.",
                 positive, score(Metric::auc)),
             on_unit_square("1 − specificity", "Sensitivity",
                            curve_through(list_at(held_out, "roc"), plot::Stroke::line),
                            guide("chance", 0, 1))});

  plot::Curve precisions =
      curve_through(list_at(held_out, "precision_recall"), plot::Stroke::steps);
  require(!precisions.vertices.empty(), "its precision-recall curve is empty");
  // A precision holds up to its recall, and a step holds from its vertex on.
  std::vector<plot::Vertex>& vertices = precisions.vertices;
  vertices.push_back(vertices.back());
  for (std::size_t i = vertices.size() - 1; i-- > 0;) vertices[i].x = i > 0 ? vertices[i - 1].x : 0;
  const double prevalence = vertices.back().y.value;
  document.emplace_back(Figure{
      "Precision and recall",
      fmt::format("The same for finding '{}'. The average precision is {}.", positive,
                  score(Metric::average_precision)),
      on_unit_square("Recall", "Precision", precisions, guide("chance", prevalence, prevalence))});

  plot::Curve bins{"", plot::Stroke::marked_line};
  for (const Json& bin : list_at(held_out, "calibration")) {
    const Json& interval = bin.at("interval");
    bins.vertices.push_back(
        {number_in(bin.at("probability")),
         {number_in(bin.at("share")), number_in(interval.at(0)), number_in(interval.at(1))}});
  }
  document.emplace_back(Figure{
      "Calibration",
      fmt::format(
          "Held-out rows of like probability, and how many of them are '{}', with 95% intervals.",
          positive),
      on_unit_square("Predicted probability", "Observed share", bins, guide("calibrated", 0, 1))});
}

void append_regression_plots(const Json& held_out, Document& document) {
  const plot::Curve rows =
      curve_through(list_at(held_out, "predicted_and_actual"), plot::Stroke::dots);
  if (rows.vertices.empty()) return;
  plot::Curve residuals = rows;
  for (plot::Vertex& vertex : residuals.vertices) vertex.y.value -= vertex.x;
  const auto [first, last] = std::ranges::minmax(rows.vertices, {}, &plot::Vertex::x);
  const std::string which = rows.vertices.size() < count_in(held_out.at("rows"))
                                ? fmt::format("A sample of {} held-out rows", rows.vertices.size())
                                : "Each held-out row";
  document.emplace_back(Figure{
      "Predictions", which + ".",
      plot::Curves{
          plot::Axis{"Predicted"},
          plot::Axis{"Actual"},
          {{"exact", plot::Stroke::guide, {{first.x, {first.x}}, {last.x, {last.x}}}}, rows}}});
  document.emplace_back(Figure{
      "Residuals", which + ". A bend or a funnel shows where the model errs most.",
      plot::Curves{plot::Axis{"Predicted"},
                   plot::Axis{"Actual − predicted"},
                   {{"", plot::Stroke::guide, {{first.x, {0}}, {last.x, {0}}}}, residuals}}});
}

}  // namespace

void add_predictions(const HeldOut& held_out, Json& json) {
  Json& scores = json["scores"] = Json::object();
  if (held_out.sensitivity) scores["sensitivity"] = estimate_json(*held_out.sensitivity);
  if (held_out.specificity) scores["specificity"] = estimate_json(*held_out.specificity);
  for (const auto& [metric, estimate] : held_out.scores)
    scores[name_of(metric)] = estimate_json(estimate);
  if (held_out.classes.size() == 2) json["positive"] = held_out.classes[held_out.positive];
  if (held_out.classes.size() == 2 && held_out.scores.contains(Metric::auc))
    add_curves(held_out, json);
  const HeldOutRows& rows = held_out.predictions;
  for (const std::size_t i : spaced(std::min(rows.values.size(), held_out.rows), most_rows_plotted))
    json["predicted_and_actual"].push_back(
        {with_digits(rows.predicted_values[i], 7), rows.values[i]});
}

void append_other_scores(const Json& held_out, Document& document) {
  if (held_out.value("scores", Json()).empty()) return;
  Grid grid{.title = "Held-out scores", .header = {"", "score", "95% interval"}};
  if (held_out.contains("positive"))
    grid.title +=
        fmt::format(", with '{}' as the positive class", held_out["positive"].get<std::string>());
  for (const auto& [name, estimate] : held_out["scores"].items()) {
    const bool is_recall = name == "sensitivity" || name == "specificity";
    const ScoreFormat format(is_recall ? Metric::accuracy : named_value<Metric>(name));
    const Json& interval = estimate.at("interval");
    grid.rows.push_back({is_recall ? name : format.words(), format.text(estimate.at("score")),
                         format.text(interval.at(0)) + " to " + format.text(interval.at(1))});
  }
  document.emplace_back(std::move(grid));
}

void append_prediction_plots(const Json& held_out, Document& document) {
  if (held_out.contains("roc")) append_two_class_plots(held_out, document);
  if (held_out.contains("predicted_and_actual")) append_regression_plots(held_out, document);
}

}  // namespace swarmsift
