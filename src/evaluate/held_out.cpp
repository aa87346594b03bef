#include "evaluate/held_out.hpp"

#include <algorithm>

#include "core/numbers.hpp"
#include "data/splits.hpp"
#include "evaluate/calibration.hpp"
#include "evaluate/metrics.hpp"

namespace swarmsift {
namespace {

std::vector<std::uint32_t> tested_units(const View& rows, const std::string& group) {
  const auto& aside = rows.table.data().set_aside;
  const bool has_groups = std::ranges::find(aside, group, &Column::name) != aside.end();
  return items_at(units_of({rows.table, rows.table.all_rows()}, has_groups ? group : ""),
                  rows.rows);
}

Rows positions_of(const std::vector<std::uint32_t>& keys, std::uint32_t key) {
  Rows positions = positions_below(keys.size());
  std::erase_if(positions, [&](std::uint32_t i) { return keys[i] != key; });
  return positions;
}

void add_class_counts(const Target& target, const Labels& predicted, HeldOut& held_out) {
  held_out.confusion.assign(target.class_count(), std::vector<std::size_t>(target.class_count()));
  held_out.recalls.resize(target.class_count());
  for (std::size_t i = 0; i < predicted.size(); ++i) {
    ++held_out.confusion[target.labels()[i]][predicted[i]];
    if (predicted[i] == target.labels()[i]) held_out.recalls[predicted[i]] += target.weight(i);
  }
  std::ranges::transform(
      held_out.recalls, target.class_totals(), held_out.recalls.begin(),
      [](double right, double all) { return all > 0 ? right / all : missing_cell; });
}

std::vector<Metric> metrics_beside(const Target& target, const Predictions& said) {
  if (target.is_numeric() && target.deviation() == 0) return {Metric::rmse, Metric::mae};
  if (target.is_numeric()) return {Metric::r2, Metric::rmse, Metric::mae};
  if (said.probabilities.empty()) return {};
  if (target.class_count() != 2 || target.present_classes() != 2) return {Metric::log_loss};
  return {Metric::auc, Metric::average_precision, Metric::log_loss};
}

// If the label drifts, fits on later rows rank and predict better for that alone.
double chance_of(Metric metric, const Target& target, const std::vector<TestedRows>& tested) {
  const MetricDefinition& definition = definition_of(metric);
  Predictions guesses;
  for (const TestedRows& part : tested) guesses.append(part.guesses);
  const double chance = definition.chance(target);
  if (guesses.size() == 0) return chance;
  return definition.sign() * std::max(definition.sign() * chance,
                                      definition.sign() * score_of(metric, target, guesses));
}

// The folds are pooled, since a small one's R² or recall means little.
std::map<std::size_t, double> size_scores_of(const Table& table,
                                             const std::vector<TestedRows>& tested, Metric metric) {
  View view{table};
  std::vector<std::size_t> sizes;
  for (const TestedRows& part : tested) {
    std::ranges::copy(part.said.sizes.rows, std::back_inserter(view.rows));
    sizes.push_back(part.said.sizes.rows.size());
  }
  const Target target(view);
  std::map<std::size_t, double> scores;
  for (const auto& entry : tested.front().said.sizes.said) {
    Predictions said;
    for (const TestedRows& part : tested) {
      if (part.said.sizes.said.contains(entry.first))
        said.append(part.said.sizes.said.at(entry.first));
    }
    if (said.size() < target.size()) continue;
    if (definition_of(metric).needs_scores()) calibrate_tested(view, sizes, "", said);
    scores[entry.first] = score_of(metric, target, said);
  }
  return scores;
}

}  // namespace

std::pair<View, TestPredictions> pooled(const Table& table, const std::vector<TestedRows>& tested) {
  View view{table};
  TestPredictions said;
  for (const TestedRows& part : tested) {
    view.rows.insert(view.rows.end(), part.rows.begin(), part.rows.end());
    said.own.append(part.said.own);
    if (part.said.baseline)
      (said.baseline ? *said.baseline : said.baseline.emplace()).append(*part.said.baseline);
  }
  return {std::move(view), std::move(said)};
}

void calibrate_tested(const View& rows, const std::vector<std::size_t>& fit_sizes,
                      const std::string& group, Predictions& said) {
  const Target target(rows);
  const std::vector<double> times = items_at(rows.table.data().times, rows.rows);
  if (times.empty()) return cross_calibrate(said, target, tested_units(rows, group));
  std::vector<double> probabilities;
  std::uint32_t next = 0;
  for (const std::size_t size : fit_sizes) {
    Rows period(size);
    for (std::uint32_t& position : period) position = next++;
    if (period.empty()) continue;
    const double start = std::ranges::min(items_at(times, period));
    Rows earlier = positions_below(times.size());
    std::erase_if(earlier, [&](std::uint32_t i) { return times[i] >= start; });
    Predictions part = said.at(period);
    calibrate(part, fit_calibration(said.at(earlier), target.at(earlier)), target.class_count());
    std::ranges::copy(part.probabilities, std::back_inserter(probabilities));
  }
  said.probabilities = std::move(probabilities);
}

HeldOut summarise(const Table& table, const std::vector<TestedRows>& tested, Metric metric,
                  const std::string& group, const std::optional<StandIns>& stand_ins,
                  Random& random) {
  auto [view, said] = pooled(table, tested);
  const std::vector<std::uint32_t> units = tested_units(view, group);
  std::vector<std::uint32_t> fits;
  std::vector<std::uint32_t> runs;
  for (std::uint32_t fit = 0; fit < tested.size(); ++fit) {
    fits.resize(fits.size() + tested[fit].rows.size(), fit);
    runs.resize(fits.size(), static_cast<std::uint32_t>(tested[fit].run));
  }
  const Resampling resampling(view, units, fits, stand_ins, random);
  const Target& target = resampling.target();
  const auto [score, baseline, gain] =
      resampling.estimate(metric, said.own, said.baseline ? &*said.baseline : nullptr, random);
  HeldOut held_out{.metric = metric,
                   .rows = resampling.rows(),
                   .score = score,
                   .all_features_score = baseline,
                   .gain = gain,
                   .majority_rate = target.majority_rate(),
                   .chance = chance_of(metric, target, tested),
                   .classes = table.classes(),
                   .size_scores = size_scores_of(table, tested, metric),
                   .positive = table.positive_class(),
                   .is_in_time = stand_ins && !table.data().times.empty()};
  for (std::uint32_t run = 0; run <= runs.back(); ++run) {
    const Rows part = positions_of(runs, run);
    held_out.run_scores.push_back(score_of(metric, target.at(part), said.own.at(part)));
  }
  add_class_counts(target, said.own.labels, held_out);

  // A lone fit's shift was measured in the job's metric alone.
  const auto resampling_of = [&, &rows = view.rows](const Rows& part) {
    std::optional<StandIns> unshifted;
    const double share = static_cast<double>(part.size()) / static_cast<double>(rows.size());
    if (stand_ins) unshifted = {share * stand_ins->training_rows};
    return Resampling({table, items_at(rows, part)}, items_at(units, part), items_at(fits, part),
                      unshifted, random);
  };
  const Resampling beside = resampling_of(positions_below(units.size()));
  for (const Metric other : metrics_beside(target, said.own))
    held_out.scores[other] =
        other == metric ? score : beside.estimate(other, said.own, nullptr, random).score;
  for (std::uint32_t label = 0; label < 2 && target.class_count() == 2; ++label) {
    const Rows part = positions_of(target.labels(), label);
    if (part.empty()) continue;
    (label == held_out.positive ? held_out.sensitivity : held_out.specificity) =
        resampling_of(part).estimate(Metric::accuracy, said.own.at(part), nullptr, random).score;
  }
  held_out.predictions = {.rows = std::move(view.rows),
                          .runs = std::move(runs),
                          .weights = target.weights(),
                          .labels = target.is_numeric() ? Labels() : target.labels(),
                          .predicted_labels = std::move(said.own.labels),
                          .probabilities = std::move(said.own.probabilities),
                          .values = target.values(),
                          .predicted_values = std::move(said.own.values)};
  return held_out;
}

}  // namespace swarmsift
