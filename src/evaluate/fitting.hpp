#pragma once

#include "evaluate/assess.hpp"
#include "evaluate/cross_validation.hpp"

// Fitting a recipe on all the training rows: for a held-out estimate, and for the saved model.

namespace swarmsift {

/// With the classes weighted for the metric.
TrainingRows training_rows(const View& view, const Subset& features, const SvmOptions& settings,
                           Metric metric);

/// The estimator's tunable parameters for these rows and features.
std::vector<Tunable> tunables_for(const View& view, const Subset& features,
                                  const ScoringOptions& scoring);

struct HeldOutTask {
  enum class Scores : std::uint8_t {
    none,
    raw,
    /// On a scale that fits with other parameters share, so that one calibration serves them all.
    comparable,
  };

  Recipe recipe;
  Scores scores = Scores::none;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, recipe, scores);
  }
};

struct HeldOutProblem {
  static constexpr std::string_view name = "held-out predictions";
  using Candidate = HeldOutTask;
  using Score = Predictions;

  View training;
  View test;
  EstimatorSettings settings;
  Metric metric = Metric::accuracy;

  Predictions evaluate(const HeldOutTask& task, const Allowance& allowance) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, training, test, settings, metric);
  }
};

/// Fits the chosen recipe and the baseline, if there is one, as tasks for the pool, and predicts
/// the test rows.
TestPredictions predict_held_out(const View& training, const View& test, const Recipe& chosen,
                                 const std::optional<Recipe>& baseline,
                                 const ScoringOptions& scoring, const Runtime& runtime);

/// What each recipe says of the test rows. There are many, so tall tables are sampled.
SizePredictions predict_sizes(const View& training, const View& test,
                              const std::vector<Recipe>& recipes, const ScoringOptions& scoring,
                              const Runtime& runtime);

/// Labels with scores, or values. The table's features are matched by name.
Predictions apply_model(const EstimatorModel& model, const Table& table, bool keeps_scores);

/// Names those of the features that automatic scaling takes by their quantiles.
void note_wild_values(const Table& table, const Subset& features, const SvmOptions& options,
                      const Runtime& runtime);

/// Tells the user if the table is taller than `options.max_rows`.
void note_svm_rows(const Table& table, const SvmOptions& options, const Runtime& runtime);

}  // namespace swarmsift
