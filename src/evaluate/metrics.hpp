#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "data/predictions.hpp"
#include "data/target.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// What a metric needs of the predictions. For `ranking`, the probabilities need no calibration.
enum class Output : std::uint8_t { labels, ranking, probabilities, values };

/// All that the rest of the code knows of a metric.
struct MetricDefinition {
  Metric metric;
  /// On the command line and in results, and in a sentence.
  std::string_view name;
  std::string_view words;
  Output output;
  /// The worst may be infinite.
  double worst;
  double perfect;
  /// A row in a class of n weighs n^−balance in training. At 1 all classes weigh alike.
  double balance;
  /// The best score of a guess that ignores the features.
  double (*chance)(const Target&);
  /// A metric of labels has this. `weights` is empty, or has one for each row.
  double (*score)(const Target&, const Predictions&, std::span<const double> weights);
  /// Any other has this instead: a pseudo-value for each row, which is the score plus the row's
  /// influence on it. Their weighted mean is the score, and their spread gives its variance.
  std::vector<double> (*pseudo_values)(const Target&, const Predictions&) = nullptr;

  /// 1, or −1 for a loss.
  double sign() const { return perfect > worst ? 1 : -1; }
  bool needs_scores() const { return output == Output::ranking || output == Output::probabilities; }
};

const MetricDefinition& definition_of(Metric metric);

/// With the target's weights.
double score_of(Metric metric, const Target& target, const Predictions& predictions);

/// The score as a search takes it: higher is better, and 1 is perfect. A loss, which has a unit,
/// becomes the share that it saves of the loss by chance.
double fitness_of(Metric metric, double score, const Target& target);

/// `metric_for`, with a note if it is not the usual one. All else needs a metric that is settled.
/// Throws InputError if it does not suit the table.
Metric settle_metric(const Table& table, Metric metric, const Runtime& runtime);

/// The same for a job that only classifies, which refuses a number.
Metric settle_class_metric(std::string_view job, const Table& table, Metric metric,
                           const Runtime& runtime);

/// Whether it has classes, and few enough that a score for each row and class can be kept.
bool has_probabilities(const Table& table);

/// A stratified sample of about so many rows. If the metric weighs the classes alike, the rare ones
/// keep their rows, up to a third of that.
View sample_for(Metric metric, const View& view, std::size_t rows, Random& random);

/// What a row of each class weighs in training for the metric. The mean over the rows is 1.
std::vector<double> class_weights(Metric metric, const Target& target);

}  // namespace swarmsift
