#include "evaluate/held_out.hpp"

#include <algorithm>

#include "core/numbers.hpp"
#include "data/splits.hpp"
#include "evaluate/metrics.hpp"

namespace swarmsift {
namespace {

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
  if (target.is_numeric()) return {Metric::r2, Metric::rmse, Metric::mae};
  if (said.probabilities.empty()) return {};
  if (target.class_count() != 2 || target.present_classes() != 2) return {Metric::log_loss};
  return {Metric::auc, Metric::average_precision, Metric::log_loss};
}

std::map<std::size_t, double> mean_size_scores(const std::vector<TestedRows>& tested) {
  double rows = 0;
  for (const TestedRows& part : tested) rows += static_cast<double>(part.rows.size());
  std::map<std::size_t, double> means;
  for (const auto& entry : tested.front().said.size_scores) {
    const std::size_t size = entry.first;
    if (!std::ranges::all_of(
            tested, [&](const TestedRows& part) { return part.said.size_scores.contains(size); }))
      continue;
    for (const TestedRows& part : tested)
      means[size] += part.said.size_scores.at(size) * static_cast<double>(part.rows.size());
    means[size] /= rows;
  }
  return means;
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

std::vector<std::uint32_t> tested_units(const View& rows, const std::string& group) {
  const auto& aside = rows.table.data().set_aside;
  const bool has_groups = std::ranges::find(aside, group, &Column::name) != aside.end();
  return items_at(units_of({rows.table, rows.table.all_rows()}, has_groups ? group : ""),
                  rows.rows);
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
                   .chance = definition_of(metric).chance(target),
                   .classes = table.classes(),
                   .size_scores = mean_size_scores(tested),
                   .positive = table.positive_class()};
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
