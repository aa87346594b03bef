#include "evaluate/metrics.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "data/splits.hpp"

namespace swarmsift {
namespace {

constexpr double lopsided_rate = 0.875;

using Weights = std::span<const double>;

/// The rows that are of a class, that were predicted to be, and both.
struct ConfusionCounts {
  double actual = 0;
  double predicted = 0;
  double correct = 0;
};

std::vector<ConfusionCounts> by_class(const Target& target, const Predictions& predictions,
                                      Weights weights) {
  std::vector<ConfusionCounts> classes(target.class_counts().size());
  for (std::size_t row = 0; row < target.size(); ++row) {
    const double weight = weights.empty() ? 1.0 : weights[row];
    const std::uint32_t actual = target.labels()[row];
    classes[actual].actual += weight;
    classes[predictions.labels[row]].predicted += weight;
    if (predictions.labels[row] == actual) classes[actual].correct += weight;
  }
  return classes;
}

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0.0; }

double accuracy(const Target& target, const Predictions& predictions, Weights weights) {
  double right = 0;
  double rows = 0;
  for (const auto& [actual, predicted, correct] : by_class(target, predictions, weights)) {
    right += correct;
    rows += actual;
  }
  return ratio(right, rows);
}

// The mean recall of the classes that occur.
double balanced_accuracy(const Target& target, const Predictions& predictions, Weights weights) {
  double recalls = 0;
  double classes = 0;
  for (const auto& [actual, predicted, correct] : by_class(target, predictions, weights)) {
    recalls += ratio(correct, actual);
    classes += actual > 0 ? 1 : 0;
  }
  return ratio(recalls, classes);
}

// The mean F1 of the classes that occur or are predicted.
double macro_f1(const Target& target, const Predictions& predictions, Weights weights) {
  double scores = 0;
  double classes = 0;
  for (const auto& [actual, predicted, correct] : by_class(target, predictions, weights)) {
    scores += ratio(2 * correct, actual + predicted);
    classes += actual + predicted > 0 ? 1 : 0;
  }
  return ratio(scores, classes);
}

// Matthews' correlation, for any number of classes (Gorodkin, 2004).
double mcc(const Target& target, const Predictions& predictions, Weights weights) {
  const std::vector<ConfusionCounts> classes = by_class(target, predictions, weights);
  double rows = 0;
  for (const ConfusionCounts& counts : classes) rows += counts.actual;
  double covariance = 0;
  double actual_variance = 0;
  double predicted_variance = 0;
  for (const auto& [actual, predicted, correct] : classes) {
    covariance += correct * rows - actual * predicted;
    actual_variance += actual * (rows - actual);
    predicted_variance += predicted * (rows - predicted);
  }
  return ratio(covariance, std::sqrt(std::max(actual_variance * predicted_variance, 0.0)));
}

double majority_rate(const Target& target) { return target.majority_rate(); }

double one_in_the_classes(const Target& target) {
  return 1 / static_cast<double>(target.present_classes());
}

double zero(const Target& /*target*/) { return 0; }

// In the order of the enum. Those that also mind a rare class's false alarms balance half way.
constexpr auto metrics = std::to_array<MetricDefinition>({
    {Metric::accuracy, "accuracy", "accuracy", 0, 0, majority_rate, accuracy},
    {Metric::balanced_accuracy, "balanced-accuracy", "balanced accuracy", 0, 1, one_in_the_classes,
     balanced_accuracy},
    {Metric::macro_f1, "macro-f1", "macro-F1", 0, 0.5, one_in_the_classes, macro_f1},
    {Metric::mcc, "mcc", "MCC", -1, 0.5, zero, mcc},
});

}  // namespace

Names<Metric> names_of(Metric /*tag*/) {
  Names<Metric> names{{"auto", Metric::automatic}};
  for (const MetricDefinition& row : metrics) names.emplace_back(row.name, row.metric);
  return names;
}

const MetricDefinition& definition_of(Metric metric) {
  return metrics.at(static_cast<std::size_t>(metric));
}

Metric metric_for(const Table& table, Metric metric) {
  if (metric != Metric::automatic) return metric;
  Labels labels = table.labels();
  std::erase(labels, no_label);
  return !labels.empty() && Target(labels, table.classes().size()).majority_rate() >= lopsided_rate
             ? Metric::balanced_accuracy
             : Metric::accuracy;
}

Metric settle_metric(const Table& table, Metric metric, const Runtime& runtime) {
  const Metric settled = metric_for(table, metric);
  if (settled != metric && settled != Metric::accuracy) {
    runtime.note(
        "Most rows have one class, so the metric is balanced accuracy. --metric changes that.");
  }
  return settled;
}

View sample_for(Metric metric, const View& view, std::size_t rows, Random& random) {
  const std::size_t others = std::max<std::size_t>(view.table.classes().size(), 2) - 1;
  const std::size_t fair = definition_of(metric).balance == 1 ? rows / 3 / others : 0;
  return stratified_sample(view, rows, std::max(least_sampled_per_class, fair), random);
}

std::vector<double> class_weights(Metric metric, const Target& target) {
  const double balance = definition_of(metric).balance;
  std::vector<double> weights;
  double total = 0;
  for (const std::size_t count : target.class_counts()) {
    weights.push_back(count > 0 ? std::pow(static_cast<double>(count), -balance) : 1.0);
    total += weights.back() * static_cast<double>(count);
  }
  for (double& weight : weights) weight *= static_cast<double>(target.size()) / total;
  return weights;
}

}  // namespace swarmsift
