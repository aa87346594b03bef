#include "evaluate/ranking.hpp"

#include <algorithm>

namespace swarmsift {
namespace {

/// A score, and at each threshold the influence of a row of the class and of another, for a unit of
/// weight.
struct Influences {
  double score = 0;
  std::vector<double> own;
  std::vector<double> other;
};

Influences auc_influences(const std::vector<Detected>& detected) {
  const auto [positives, negatives] = detected.back();
  Influences found{0, std::vector<double>(detected.size()), std::vector<double>(detected.size())};
  for (std::size_t t = 1; t < detected.size(); ++t) {
    found.own[t] = 1 - (detected[t - 1].false_alarms + detected[t].false_alarms) / 2 / negatives;
    found.other[t] = (detected[t - 1].hits + detected[t].hits) / 2 / positives;
    found.score += (detected[t].hits - detected[t - 1].hits) / positives * found.own[t];
  }
  for (double& share : found.own) share = (share - found.score) / positives;
  for (double& share : found.other) share = (share - found.score) / negatives;
  return found;
}

// A row moves the precision at every threshold below it.
Influences precision_influences(const std::vector<Detected>& detected) {
  const double positives = detected.back().hits;
  Influences found{0, std::vector<double>(detected.size()), std::vector<double>(detected.size())};
  double raised = 0;
  double lowered = 0;
  for (std::size_t t = detected.size(); t-- > 1;) {
    const double recall = (detected[t].hits - detected[t - 1].hits) / positives;
    const double precision = detected[t].precision();
    const double pull = recall > 0 ? recall / (detected[t].hits + detected[t].false_alarms) : 0;
    found.score += recall * precision;
    found.own[t] = precision / positives + (raised += pull * (1 - precision));
    found.other[t] = lowered -= pull * precision;
  }
  for (double& influence : found.own) influence -= found.score / positives;
  return found;
}

std::vector<double> mean_over_classes(const Target& target, const Predictions& predictions,
                                      Influences (*influences_of)(const std::vector<Detected>&),
                                      double if_one_class) {
  const std::vector<double> totals = target.class_totals();
  const double total = target.total_weight();
  Labels labels;
  for (std::uint32_t label = 0; label < totals.size(); ++label) {
    if (totals[label] > 0) labels.push_back(label);
  }
  if (labels.size() < 2) return std::vector(target.size(), if_one_class);
  if (totals.size() == 2) labels = {target.positive()};
  std::vector<double> values(target.size());
  for (const std::uint32_t label : labels) {
    const auto [detected, places] = thresholds_of(target, predictions.probabilities, label);
    const auto [score, own, other] = influences_of(detected);
    for (std::size_t row = 0; row < values.size(); ++row) {
      const double influence = (target.labels()[row] == label ? own : other)[places[row]];
      values[row] += (score + total * influence) / static_cast<double>(labels.size());
    }
  }
  return values;
}

}  // namespace

Thresholds thresholds_of(const Target& target, const std::vector<double>& probabilities,
                         std::uint32_t label) {
  std::vector<std::pair<double, std::uint32_t>> sorted(target.size());
  for (std::uint32_t row = 0; row < sorted.size(); ++row)
    sorted[row] = {-probabilities[row * target.class_count() + label], row};
  std::ranges::sort(sorted);
  Thresholds thresholds{{Detected()}, Rows(target.size())};
  std::vector<Detected>& detected = thresholds.detected;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const std::uint32_t row = sorted[i].second;
    if (i == 0 || sorted[i].first != sorted[i - 1].first) detected.push_back(detected.back());
    (target.labels()[row] == label ? detected.back().hits : detected.back().false_alarms) +=
        target.weight(row);
    thresholds.places[row] = static_cast<std::uint32_t>(detected.size() - 1);
  }
  return thresholds;
}

std::vector<double> auc_by_row(const Target& target, const Predictions& predictions) {
  return mean_over_classes(target, predictions, auc_influences, 0.5);
}

std::vector<double> average_precision_by_row(const Target& target, const Predictions& predictions) {
  return mean_over_classes(target, predictions, precision_influences, 0);
}

}  // namespace swarmsift
