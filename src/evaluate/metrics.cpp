#include "evaluate/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/numbers.hpp"
#include "core/wording.hpp"
#include "data/splits.hpp"
#include "evaluate/ranking.hpp"

namespace swarmsift {
namespace {

constexpr double lopsided_rate = 0.875;
constexpr std::size_t most_class_scores = 50'000'000;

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

std::vector<double> log_loss_by_row(const Target& target, const Predictions& predictions) {
  std::vector<double> losses(target.size());
  for (std::size_t row = 0; row < losses.size(); ++row) {
    const double own = predictions.probabilities[row * target.class_count() + target.labels()[row]];
    losses[row] = -std::log(std::max(own, std::numeric_limits<double>::epsilon()));
  }
  return losses;
}

std::vector<double> absolute_errors(const Target& target, const Predictions& predictions) {
  std::vector<double> errors(target.size());
  for (std::size_t row = 0; row < errors.size(); ++row)
    errors[row] = std::abs(predictions.values[row] - target.values()[row]);
  return errors;
}

std::vector<double> squared_errors(const Target& target, const Predictions& predictions) {
  std::vector<double> errors = absolute_errors(target, predictions);
  for (double& error : errors) error *= error;
  return errors;
}

std::vector<double> rmse_by_row(const Target& target, const Predictions& predictions) {
  std::vector<double> errors = squared_errors(target, predictions);
  const double mean = target.mean_of(errors);
  for (double& error : errors) error = std::sqrt(mean) + ratio(error - mean, 2 * std::sqrt(mean));
  return errors;
}

std::vector<double> r2_by_row(const Target& target, const Predictions& predictions) {
  std::vector<double> errors = squared_errors(target, predictions);
  const double variance = std::pow(target.deviation(), 2);
  if (variance == 0) return std::vector(errors.size(), target.mean_of(errors) == 0 ? 1.0 : 0.0);
  const double unexplained = target.mean_of(errors) / variance;
  const double mean = target.mean_of(target.values());
  for (std::size_t row = 0; row < errors.size(); ++row) {
    const double spread = std::pow(target.values()[row] - mean, 2);
    errors[row] = 1 - unexplained - (errors[row] - unexplained * spread) / variance;
  }
  return errors;
}

double majority_rate(const Target& target) { return target.majority_rate(); }

double one_in_the_classes(const Target& target) {
  return 1 / static_cast<double>(target.present_classes());
}

double zero(const Target& /*target*/) { return 0; }

double half(const Target& /*target*/) { return 0.5; }

double prevalence(const Target& target) {
  if (target.class_count() != 2) return one_in_the_classes(target);
  return target.class_totals()[target.positive()] / target.total_weight();
}

double entropy(const Target& target) {
  const double total = target.total_weight();
  double sum = 0;
  for (const double own : target.class_totals())
    sum -= own > 0 ? own / total * std::log(own / total) : 0;
  return sum;
}

double deviation(const Target& target) { return target.deviation(); }

double distance_from_median(const Target& target) {
  Rows order = positions_below(target.size());
  std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return target.values()[row]; });
  auto median = order.begin();
  for (double left = target.total_weight() / 2; (left -= target.weight(*median)) > 0;) ++median;
  return target.mean_of(
      absolute_errors(target, {.values = std::vector(target.size(), target.values()[*median])}));
}

constexpr double unbounded = std::numeric_limits<double>::infinity();

// In the order of the enum. Those that also mind a rare class's false alarms balance half way.
constexpr auto metrics = std::to_array<MetricDefinition>({
    {Metric::accuracy, "accuracy", "accuracy", Output::labels, 0, 1, 0, majority_rate, accuracy},
    {Metric::balanced_accuracy, "balanced-accuracy", "balanced accuracy", Output::labels, 0, 1, 1,
     one_in_the_classes, balanced_accuracy},
    {Metric::macro_f1, "macro-f1", "macro-F1", Output::labels, 0, 1, 0.5, one_in_the_classes,
     macro_f1},
    {Metric::mcc, "mcc", "MCC", Output::labels, -1, 1, 0.5, zero, mcc},
    {Metric::auc, "auc", "AUC", Output::ranking, 0, 1, 1, half, nullptr, auc_by_row},
    {Metric::average_precision, "average-precision", "average precision", Output::ranking, 0, 1, 1,
     prevalence, nullptr, average_precision_by_row},
    {Metric::log_loss, "log-loss", "log loss", Output::probabilities, unbounded, 0, 0, entropy,
     nullptr, log_loss_by_row},
    {Metric::r2, "r2", "R²", Output::values, -unbounded, 1, 0, zero, nullptr, r2_by_row},
    {Metric::rmse, "rmse", "RMSE", Output::values, unbounded, 0, 0, deviation, nullptr,
     rmse_by_row},
    {Metric::mae, "mae", "MAE", Output::values, unbounded, 0, 0, distance_from_median, nullptr,
     absolute_errors},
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

bool is_loss(Metric metric) { return definition_of(metric).sign() < 0; }

double score_of(Metric metric, const Target& target, const Predictions& predictions) {
  const MetricDefinition& definition = definition_of(metric);
  return definition.score != nullptr
             ? definition.score(target, predictions, target.weights())
             : target.mean_of(definition.pseudo_values(target, predictions));
}

double fitness_of(Metric metric, double score, const Target& target) {
  return is_loss(metric) ? 1 - ratio(score, definition_of(metric).chance(target)) : score;
}

Metric metric_for(const Table& table, Metric metric) {
  if (metric != Metric::automatic) return metric;
  if (table.task() == Task::regression) return Metric::r2;
  View labelled{table, table.all_rows()};
  std::erase_if(labelled.rows, [&](std::uint32_t row) { return table.labels()[row] == no_label; });
  return !labelled.rows.empty() && Target(labelled).majority_rate() >= lopsided_rate
             ? Metric::balanced_accuracy
             : Metric::accuracy;
}

Metric settle_metric(const Table& table, Metric metric, const Runtime& runtime) {
  const Metric settled = metric_for(table, metric);
  if (settled != metric && settled == Metric::balanced_accuracy) {
    runtime.note(
        "Most rows have one class, so the metric is balanced accuracy. --metric changes that.");
  }
  const MetricDefinition& definition = definition_of(settled);
  const bool is_numeric = table.task() == Task::regression;
  if (is_numeric != (definition.output == Output::values)) {
    throw InputError(
        fmt::format("{} is a metric for {}, but the label {} is read as {}. Choose another "
                    "--metric, or give --task {}.",
                    definition.name, is_numeric ? "classes" : "numbers",
                    shown(table.data().label_name), is_numeric ? "a number" : "classes",
                    name_of(is_numeric ? Task::classification : Task::regression)));
  }
  if (definition.needs_scores() && !has_probabilities(table)) {
    throw InputError(
        fmt::format("{} needs probabilities, for which rows × classes may be at most {}. Choose "
                    "another --metric.",
                    definition.name, fmt::group_digits(most_class_scores)));
  }
  return settled;
}

Metric settle_class_metric(std::string_view job, const Table& table, Metric metric,
                           const Runtime& runtime) {
  if (table.task() == Task::regression) {
    throw InputError(
        fmt::format("`{}` only classifies, but the label {} looks like a number. Choose the label "
                    "with --label, name "
                    "it in --categorical if these are classes, or use `select`.",
                    job, shown(table.data().label_name)));
  }
  if (definition_of(metric_for(table, metric)).output == Output::values)
    throw InputError(fmt::format(
        "`{}` only classifies, and {} is a metric for numbers. Choose another --metric.", job,
        name_of(metric)));
  return settle_metric(table, metric, runtime);
}

bool has_probabilities(const Table& table) {
  return table.task() == Task::classification &&
         table.row_count() * table.classes().size() <= most_class_scores;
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
  for (const double count : target.class_totals()) {
    weights.push_back(count > 0 ? std::pow(count, -balance) : 1.0);
    total += weights.back() * count;
  }
  const double factor = target.total_weight() / total;
  for (double& weight : weights) weight *= factor;
  return weights;
}

}  // namespace swarmsift
