#include "jobs/study/plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "swarmsift/runtime.hpp"

namespace swarmsift {
namespace {

constexpr float busiest_digit = 9;
constexpr double most_workers_on_linear_axis = 8;
constexpr std::size_t most_timeline_figures = 4;

struct Timed {
  Schedule schedule = Schedule::async;
  double workers = 0;
  double slowdown = 1;
  double speedup = 0;
  double efficiency = 0;
};

std::vector<Timed> timed_rows(const Json& result) {
  std::vector<Timed> rows;
  for (const Json& row : result.at("rows")) {
    const Timed timed{named_value<Schedule>(row.at("schedule")), finite_number(row.at("processes")),
                      finite_number(row.at("slowdown")), number_in(row.at("speedup")),
                      percent_in(row.at("efficiency"))};
    // A study that was cut short may lack the time on one worker.
    if (timed.speedup > 0) rows.push_back(timed);
  }
  return rows;
}

std::vector<plot::Curve> schedule_curves(const std::vector<Timed>& rows, double Timed::*x,
                                         double Timed::*y) {
  std::vector<plot::Curve> curves;
  for (const auto& [name, schedule] : names_of(Schedule{})) {
    plot::Curve& curve = curves.emplace_back(plot::Curve{std::string(name)});
    for (const Timed& row : rows) {
      if (row.schedule == schedule) curve.vertices.push_back({row.*x, {row.*y}});
    }
  }
  return curves;
}

std::string timing_caveats(const Json& result) {
  return fmt::format(
      "{}{}", result.at("simulated").get<bool>() ? " The evaluations are simulated." : "",
      result.at("oversubscribed").get<bool>() ? " Some rows have more processes than cores." : "");
}

/// The speedup and the efficiency of `rows`, against `along`.
void append_curves(const Json& result, const std::vector<Timed>& rows, double Timed::*along,
                   const plot::Axis& x, const std::string& suffix, Document& document) {
  const char* simulated = result.at("simulated").get<bool>() ? ", simulated" : "";
  plot::Curves speedup{x,
                       plot::Axis{.title = fmt::format("Speedup{} (×)", simulated), .reaches = {0}},
                       schedule_curves(rows, along, &Timed::speedup)};
  if (x.spacing == plot::Spacing::powers_of_two) speedup.y.spacing = x.spacing;
  plot::Curves efficiency{
      x, plot::Axis{.title = fmt::format("Efficiency{} (%)", simulated), .reaches = {0}},
      schedule_curves(rows, along, &Timed::efficiency)};
  const auto [first, last] = std::ranges::minmax(rows, {}, along);
  speedup.curves.push_back({"ideal",
                            plot::Stroke::guide,
                            {{first.*along, {first.workers}}, {last.*along, {last.workers}}}});
  efficiency.curves.push_back(
      {"ideal", plot::Stroke::guide, {{first.*along, {100}}, {last.*along, {100}}}});
  document.emplace_back(
      Figure{"Speedup" + suffix,
             "The time on one process over the median time." + timing_caveats(result), speedup});
  document.emplace_back(Figure{"Efficiency" + suffix,
                               "The speedup over the number of processes." + timing_caveats(result),
                               efficiency});
}

void append_all_curves(const Json& result, Document& document) {
  const std::vector<Timed> rows = timed_rows(result);
  if (rows.empty()) return;
  const auto [fewest, most] = std::ranges::minmax(rows, {}, &Timed::workers);
  std::vector<Timed> undisturbed;
  std::vector<Timed> on_most;
  for (const Timed& row : rows) {
    if (row.slowdown == 1) undisturbed.push_back(row);
    if (row.workers == most.workers) on_most.push_back(row);
  }
  const bool has_stragglers = undisturbed.size() < rows.size();
  if (!undisturbed.empty() && (fewest.workers < most.workers || !has_stragglers)) {
    const auto spacing = most.workers > most_workers_on_linear_axis ? plot::Spacing::powers_of_two
                                                                    : plot::Spacing::whole_numbers;
    append_curves(result, undisturbed, &Timed::workers, {"Processes", spacing, {1, 2}}, "",
                  document);
  }
  if (has_stragglers) {
    append_curves(result, on_most, &Timed::slowdown,
                  {.title = "Slowdown of the stragglers (×)", .is_tight = true},
                  fmt::format(" on {:g} processes, with stragglers", most.workers), document);
  }
}

plot::Lanes lanes_of(const Json& row) {
  const Json& timeline = row.at("timeline");
  const Json& repeats = list_at(row, "repeats");
  plot::Lanes lanes{
      .name = fmt::format("{}: {:.3g} s", name_of(named_value<Schedule>(row.at("schedule"))),
                          number_in(repeats.at(repeats.size() - 1).at("seconds"))),
      .slice_seconds = finite_number(timeline.at("slice_seconds")),
      .stragglers = count_in(row.at("stragglers"))};
  for (const Json& digits : list_at(timeline, "busy")) {
    std::vector<float>& shares = lanes.busy.emplace_back();
    for (const char digit : digits.get<std::string>()) {
      require(digit >= '0' && digit <= '9', "a timeline holds something other than digits");
      shares.push_back(static_cast<float>(digit - '0') / busiest_digit);
    }
  }
  return lanes;
}

void append_timelines(const Json& result, Document& document) {
  std::map<double, plot::Timelines> by_slowdown;
  for (const Json& row : result.at("rows")) {
    if (!row.contains("timeline")) continue;
    by_slowdown[finite_number(row.at("slowdown"))].searches.push_back(lanes_of(row));
  }
  // The undisturbed one stays, and so do the worst.
  while (by_slowdown.size() > most_timeline_figures) by_slowdown.erase(++by_slowdown.begin());
  for (auto& [slowdown, timelines] : by_slowdown) {
    const plot::Lanes& first = timelines.searches.front();
    std::string title = "Timeline of " + counted(first.busy.size(), "worker");
    if (slowdown != 1) title += fmt::format(", {} slowed {:g}×", first.stragglers, slowdown);
    document.emplace_back(
        Figure{title,
               "The last repeat of each schedule. Under sync, all wait at the barrier for the "
               "slowest evaluation of each generation. Paler means busy for part of the time.",
               std::move(timelines)});
  }
}

}  // namespace

Json timeline_json(const Timeline& timeline) {
  std::vector<std::string> workers;
  for (const std::vector<float>& shares : timeline.busy) {
    std::string& digits = workers.emplace_back();
    for (const float share : shares)
      digits += static_cast<char>('0' + std::lround(busiest_digit * share));
  }
  return {{"slice_seconds", timeline.slice_seconds}, {"busy", workers}};
}

void append_timing_plots(const Json& result, Document& document) {
  append_all_curves(result, document);
  append_timelines(result, document);
}

}  // namespace swarmsift
