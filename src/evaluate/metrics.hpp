#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "data/target.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// All that the rest of the code knows of a metric. A higher score is better, and 1 is perfect.
struct MetricDefinition {
  Metric metric;
  /// On the command line and in results, and in a sentence.
  std::string_view name;
  std::string_view words;
  double lowest;
  /// A row in a class of n weighs n^−balance in training. At 1 all classes weigh alike.
  double balance;
  /// The best score of a guess that ignores the features.
  double (*chance)(const Target&);
  /// `weights` is empty, or has one for each row.
  double (*score)(const Target&, const Predictions&, std::span<const double> weights);
};

const MetricDefinition& definition_of(Metric metric);

inline double score_of(Metric metric, const Target& target, const Predictions& predictions,
                       std::span<const double> weights = {}) {
  return definition_of(metric).score(target, predictions, weights);
}

/// `metric_for`, with a note if it is not the usual one. All else needs a metric that is settled.
Metric settle_metric(const Table& table, Metric metric, const Runtime& runtime);

/// A stratified sample of about so many rows. If the metric weighs the classes alike, the rare ones
/// keep their rows, up to a third of that.
View sample_for(Metric metric, const View& view, std::size_t rows, Random& random);

/// What a row of each class weighs in training for the metric. The mean over the rows is 1.
std::vector<double> class_weights(Metric metric, const Target& target);

}  // namespace swarmsift
