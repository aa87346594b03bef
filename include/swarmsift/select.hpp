#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/names.hpp"
#include "swarmsift/optimizer.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/scoring.hpp"
#include "swarmsift/table.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

enum class SelectAlgorithm : std::uint8_t {
  ap_pso,
  ap_pso_plain,
  bpso,
  mdpso,
  hga,
  sfs,
  /// These order the features, and take the size that does best on unseen rows. The first four are
  /// the starts of `ap_pso`.
  kernel_rfe,
  sharp_kernel_rfe,
  ridge,
  scan,
  mrmr,
  f_test,
  random,
};

inline Names<SelectAlgorithm> names_of(SelectAlgorithm /*tag*/) {
  return with_names_of<BitOptimizer, SelectAlgorithm>(
      {{"ap-pso", SelectAlgorithm::ap_pso},
       {"ap-pso-plain", SelectAlgorithm::ap_pso_plain},
       {"bpso", SelectAlgorithm::bpso},
       {"mdpso", SelectAlgorithm::mdpso},
       {"hga", SelectAlgorithm::hga},
       {"sfs", SelectAlgorithm::sfs},
       {"kernel-rfe", SelectAlgorithm::kernel_rfe},
       {"sharp-kernel-rfe", SelectAlgorithm::sharp_kernel_rfe},
       {"ridge", SelectAlgorithm::ridge},
       {"mrmr", SelectAlgorithm::mrmr},
       {"scan", SelectAlgorithm::scan},
       {"f-test", SelectAlgorithm::f_test},
       {"random", SelectAlgorithm::random}});
}

/// Unset fields take the algorithm's own defaults.
struct SelectOptions {
  SelectAlgorithm algorithm = SelectAlgorithm::ap_pso;
  std::optional<std::size_t> max_features;
  /// Names of features that every subset has, and that none has.
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  std::optional<std::size_t> particles;
  /// The swarm's proposals in each search, repeats included.
  std::optional<std::size_t> evaluations;
  /// A smaller subset is preferred unless a larger one scores more than this above it.
  std::optional<double> epsilon;
  /// End a search once it proposes nothing new.
  bool early_stop = true;
  Flight flight;
  /// Tune C and γ for the chosen subset, inside the held-out estimate.
  bool tune = false;
  ScoringOptions scoring;
  ValidationOptions validation;
  /// Exactly so many features.
  std::optional<std::size_t> size;
  /// `ap_pso` tunes C unless this is set, or C is not the default. It tunes γ unless that is set.
  bool fixed_cost = false;
  /// By feature. Those of one group go in or out together, and an unlisted one is its own.
  std::map<std::string, std::string> feature_groups;
  /// By feature. An unlisted one costs 1. ε is then the price of a feature of mean cost.
  std::map<std::string, double> costs;
  std::optional<double> max_cost;
};

struct FeatureFrequency {
  std::string feature;
  /// The share of the folds and runs that chose it.
  double share = 0.0;
};

struct Selection {
  /// In column order.
  std::vector<std::string> features;
  std::size_t feature_count = 0;
  /// Measured on rows that the search saw, so it overstates the score on new rows. For that, see
  /// `assessment.held_out`. It is NaN if time ran out before any subset was scored.
  double cv_score = 0.0;
  /// The rows behind `cv_score` and `front`, and those of the swarm, which are the same.
  std::size_t search_rows = 0;
  std::size_t swarm_rows = 0;
  /// A good subset for each size, smallest first. Large sizes may be skipped.
  std::vector<ScoredSubset> front;
  /// If there was a swarm, one list: each change of its best subset's score, then its last
  /// evaluation.
  std::vector<std::vector<Milestone>> convergence;
  /// What to train the final model with: the given options, or the tuned ones.
  SvmOptions svm;
  Assessment assessment;
  /// Most frequent first. Empty with fewer than two folds or runs.
  std::vector<FeatureFrequency> frequencies;
  /// Nogueira's index: 1 if every fold and run chose alike, about 0 for random choices.
  std::optional<double> stability;
  /// All the table's features, best first. The chosen ones lead.
  std::vector<std::string> ranking;
  /// The start that gave the order, "swarm" if that improved on it, or a published method.
  std::string found_by;
  /// With `svm`, for `train_model`.
  EstimatorOptions estimator;
  /// What the chosen features cost, if there are costs or a budget.
  std::optional<double> total_cost;
};

Selection select_features(const Table& table, const SelectOptions& options, const Runtime& runtime);

}  // namespace swarmsift
