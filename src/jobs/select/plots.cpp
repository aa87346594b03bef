#include "jobs/select/plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "jobs/assessment_report.hpp"

namespace swarmsift {
namespace {

using plot::Stroke;

constexpr double largest_size_on_linear_axis = 40;

void add_held_out_marks(const Json& result, double size, plot::Curves& curves) {
  const ScoreFormat format(result);
  const Json& held_out = result.at("held_out");
  if (held_out.is_null()) return;
  curves.curves.push_back({"held-out, as chosen, with 95% interval",
                           Stroke::markers,
                           {{size, held_out_reading(held_out)}}});
  const plot::Reading all{format.plotted(held_out.value("all_features_score", Json()))};
  const auto [first, last] = std::ranges::minmax(curves.curves[0].vertices, {}, &plot::Vertex::x);
  curves.curves.push_back({"held-out, all " + counted(result.at("feature_count"), "feature"),
                           Stroke::guide,
                           {{first.x, all}, {last.x, all}}});
}

Figure plot_front(const Json& result) {
  const ScoreFormat format(result);
  const bool is_tested = has_held_out_sizes(result);
  const auto size = static_cast<double>(result.at("features").size());
  plot::Curve seen{"search's own cross-validation (" + format.flattery() + " for new rows)"};
  plot::Curve tested{"held-out, at each size"};
  double largest = 0;
  for (const Json& subset : result.at("front")) {
    const auto features = static_cast<double>(subset.at("features").size());
    seen.vertices.push_back({features, {format.plotted(subset.at("cv_score"))}});
    const Json score = subset.value("held_out_score", Json());
    if (!score.is_null()) tested.vertices.push_back({features, {format.plotted(score)}});
    largest = std::max(largest, features);
  }
  std::string metric = format.words();
  metric[0] = static_cast<char>(std::toupper(metric[0]));
  plot::Curves curves{.x = plot::Axis{"Number of features", plot::Spacing::whole_numbers},
                      .y = format.axis(metric),
                      .curves = {seen}};
  if (is_tested) {
    curves.curves.insert(curves.curves.begin(), tested);
  } else {
    curves.curves.push_back({"chosen: " + counted(result.at("features").size(), "feature"),
                             Stroke::rings,
                             {{size, {format.plotted(result.at("cv_score"))}}}});
  }
  if (largest > largest_size_on_linear_axis) {
    curves.x = plot::Axis{"Number of features (log scale)", plot::Spacing::powers_of_ten, {}, true};
  }
  add_held_out_marks(result, size, curves);
  return {
      metric + " against size",
      is_tested
          ? "The held-out curve tells what to expect on new rows at each size. Picking its "
            "best point would flatter that point."
          : "The curve is the search's own cross-validation score, on rows that it saw. It is not "
            "the score to expect on new rows: only a held-out figure tells that.",
      curves};
}

Figure plot_frequencies(const Json& result) {
  const auto chosen = result.at("features").get<std::set<std::string>>();
  plot::Chart chart{.x = plot::Axis{.title = "Searches that chose it (%)", .reaches = {100}},
                    .series = {{"in the final subset"}, {"not in it"}}};
  for (const Json& frequency : result.at("frequencies")) {
    const bool is_chosen = chosen.contains(chart.rows.emplace_back(frequency.at("feature")));
    chart.series[is_chosen ? 0 : 1].readings.push_back({percent_in(frequency.at("share"))});
    chart.series[is_chosen ? 1 : 0].readings.emplace_back();
  }
  return {"How often each feature was chosen",
          fmt::format("Over {}, one for each run and outer fold.",
                      counted(result.at("runs").size(), "search")),
          chart};
}

Figure plot_select_convergence(const Json& result) {
  const ScoreFormat format(result);
  const Json& swarms = list_at(result, "convergence");
  const bool are_several = swarms.size() > 1;
  plot::Curves curves{.x = plot::Axis{are_several ? "Evaluations of each swarm" : "Evaluations",
                                      plot::Spacing::whole_numbers,
                                      {0},
                                      true},
                      .y = format.axis("Best score so far")};
  for (const Json& swarm : swarms) {
    plot::Curve curve{are_several ? fmt::format("swarm {}", curves.curves.size() + 1) : "",
                      Stroke::steps};
    for (const Json& milestone : swarm) {
      curve.vertices.push_back(
          {number_in(milestone.at("evaluations")), {format.plotted(milestone.at("cv_score"))}});
    }
    curves.curves.push_back(std::move(curve));
  }
  return {"Convergence",
          fmt::format("The search's own cross-validated {}, {} for new rows.{}", format.words(),
                      format.flattery(),
                      are_several ? " Each swarm searched its own part of the rows." : ""),
          curves};
}

}  // namespace

bool has_held_out_sizes(const Json& result) {
  return std::ranges::any_of(result.at("front"), [](const Json& subset) {
    return !subset.value("held_out_score", Json()).is_null();
  });
}

void append_select_plots(const Json& result, Document& document) {
  if (!result.at("front").empty()) document.emplace_back(plot_front(result));
  if (!result.at("convergence").empty()) document.emplace_back(plot_select_convergence(result));
  document.emplace_back(plot_frequencies(result));
}

}  // namespace swarmsift
