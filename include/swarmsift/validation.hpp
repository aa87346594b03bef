#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/names.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

enum class Metric : std::uint8_t {
  accuracy,
  balanced_accuracy,
  macro_f1,
  mcc,
  /// With more than two classes, these two are the mean over each class against the rest.
  auc,
  average_precision,
  log_loss,
  r2,
  rmse,
  mae,
  /// R² for a number, balanced accuracy if about nine rows in ten have one class, else accuracy.
  automatic = UINT8_MAX,
};

enum class Validation : std::uint8_t {
  /// The test table if there is one, else nested on small tables and a holdout on large ones.
  automatic,
  /// The whole job is repeated without each outer fold, and judged on that fold.
  nested,
  /// The whole job is repeated without one random part, and judged on that part.
  holdout,
  none,
};

Names<Metric> names_of(Metric tag);
inline Names<Validation> names_of(Validation /*tag*/) {
  return {{"auto", Validation::automatic},
          {"nested", Validation::nested},
          {"holdout", Validation::holdout},
          {"none", Validation::none}};
}

/// What `automatic` means for the table. Any other metric is itself.
Metric metric_for(const Table& table, Metric metric);

/// Whether lower scores are better, as for log loss, RMSE and MAE.
bool is_loss(Metric metric);

/// Turns a model's scores for the classes into probabilities: softmax(slope · score + bias).
struct Calibration {
  double slope = 1.0;
  /// Empty, or one for each class.
  std::vector<double> biases;
};

inline constexpr std::size_t default_outer_folds = 5;

/// How a job estimates its score on new rows. Its answer always comes from all the training rows.
struct ValidationOptions {
  Validation method = Validation::automatic;
  /// Setting this, the next or `test_fraction` also chooses the method.
  std::optional<std::size_t> outer_folds;
  /// A column that was set aside, with each row's outer fold.
  std::string outer_fold_column;
  /// Unset: a quarter.
  std::optional<double> test_fraction;
  std::optional<Table> test;
  /// Run r has the job's seed plus r, and splits of its own. The answer is that of run 0.
  std::size_t runs = 1;
  /// A calibration needs rows that a fit did not see. If the estimate holds out none of the
  /// training rows, make up to three more fits for it.
  bool calibrate = false;
};

/// A value and its 95% confidence interval.
struct Estimate {
  double value = 0.0;
  double low = 0.0;
  double high = 0.0;
};

/// Each held-out row, once for each run. A list that does not apply is empty.
struct HeldOutRows {
  /// Positions in the table, or in the test table.
  Rows rows;
  std::vector<std::uint32_t> runs;
  std::vector<double> weights;
  Labels labels;
  Labels predicted_labels;
  /// Row by row, one for each class.
  std::vector<double> probabilities;
  std::vector<double> values;
  std::vector<double> predicted_values;
};

/// How the job's method did on rows that none of its steps saw.
struct HeldOut {
  /// "nested", "holdout" or "test".
  std::string method;
  Metric metric = Metric::accuracy;
  std::size_t rows = 0;
  Estimate score;
  /// The score of each run.
  std::vector<double> run_scores;
  /// The same splits with every feature, for jobs that choose features.
  std::optional<double> all_features_score;
  /// How much better `score` is than `all_features_score`, paired by row.
  std::optional<Estimate> gain;
  /// The accuracy of always naming the most frequent class. NaN in regression.
  double majority_rate = 0.0;
  /// The best score, in this metric, of a guess that ignores the features.
  double chance = 0.0;
  std::vector<std::string> classes;
  /// By true class, then predicted class, summed over the runs.
  std::vector<std::vector<std::size_t>> confusion;
  /// For `select`, the score of subsets of each size that every split had.
  std::map<std::size_t, double> size_scores;

  /// For each class, the weighted share of its rows that were right. NaN if it has none.
  std::vector<double> recalls;
  /// Whatever the metric: R², RMSE and MAE for a number, the log loss for classes, and for two of
  /// them also AUC and average precision.
  std::map<Metric, Estimate> scores;
  /// For two classes: the one to detect, its recall, and the other's.
  std::uint32_t positive = 0;
  std::optional<Estimate> sensitivity;
  std::optional<Estimate> specificity;
  HeldOutRows predictions;
  /// Whether each fit was tested on later rows than it learnt from.
  bool is_in_time = false;

  bool beats_chance() const { return is_loss(metric) ? score.high < chance : score.low > chance; }
};

/// One fit: a run's outer fold or, if there are no outer splits, the run itself.
struct RunRecord {
  std::size_t run = 0;
  std::optional<std::size_t> fold;
  std::uint64_t seed = 0;
  /// On the rows that the fit learnt from, and so too high.
  double training_score = 0.0;
  std::optional<double> held_out_score;
  std::optional<double> all_features_score;
  /// In the job's own unit: features, or conditions of rules.
  std::size_t size = 0;
  std::vector<std::string> features;
  /// Fits share the workers, so these times overlap.
  double seconds = 0.0;
};

struct Assessment {
  /// Unset without validation, and if the job was stopped before every split was judged.
  std::optional<HeldOut> held_out;
  std::vector<RunRecord> runs;
  /// False if the job was stopped before every run and fold had a record.
  bool is_complete = true;
  /// For each run and row, the outer fold that tested it, from 1, or 0 if it was only trained on.
  std::vector<std::vector<std::uint32_t>> splits;
  /// The one that the job used, which is never `automatic`.
  Metric metric = Metric::accuracy;
  /// For the answer's model, from what the job's other fits said of training rows that they did not
  /// see.
  std::optional<Calibration> calibration;
};

}  // namespace swarmsift
