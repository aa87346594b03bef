#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/explanation.hpp"
#include "swarmsift/names.hpp"
#include "swarmsift/optimizer.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/table.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// Where one term hands over to the next: membership moves linearly from `from` to `to`.
struct Ramp {
  double from = 0.0;
  double to = 1.0;

  /// The membership of the terms above the ramp.
  double rise(double value) const;
};

inline constexpr std::size_t most_fuzzy_terms = 7;

/// The terms of a numeric feature. A value's memberships sum to 1.
struct FuzzyPartition {
  /// Ascending, and apart but for their ends. There is one fewer than there are terms.
  std::vector<Ramp> ramps;
  /// What a missing cell counts as.
  double fill = 0.0;

  /// Such as "low", "medium" and "high".
  std::vector<std::string> term_names() const;
};

struct FuzzyCondition {
  /// A position in the schema.
  std::uint32_t feature = 0;
  /// Ascending positions of neighbouring terms, or of categories. Their memberships add up.
  std::vector<std::uint32_t> terms;
  /// Whether a missing cell of a categorical feature meets the condition.
  bool or_missing = false;
};

struct FuzzyRule {
  /// On distinct features, ascending.
  std::vector<FuzzyCondition> conditions;
  /// A position in the schema's classes.
  std::uint32_t label = 0;
  /// The certainty grade, above 0 and at most 1.
  double certainty = 1.0;
};

/// A rule's strength for a row is its certainty times the memberships of its conditions. The
/// strongest rule decides, and the first among equals. If none is stronger than the default's
/// certainty, which may be 0, the row gets the default class.
struct FuzzyModel {
  Schema schema;
  /// One for each feature of the schema. That of a categorical feature has no ramps.
  std::vector<FuzzyPartition> partitions;
  std::vector<FuzzyRule> rules;
  std::uint32_t default_label = 0;
  double default_certainty = 0.0;
  /// It has probabilities if it has both.
  RuleScores class_scores;
  std::optional<Calibration> calibration;

  std::size_t condition_count() const;
};

/// Positions in the schema's classes. The table's features are matched by name.
Labels predict(const FuzzyModel& model, const Table& table);
Explanation explain(const FuzzyModel& model, const Table& table);

/// The names of a condition's terms or categories.
std::vector<std::string> term_names(const FuzzyModel& model, const FuzzyCondition& condition);
/// Each rule in words, and then the default.
std::vector<std::string> rule_texts(const FuzzyModel& model);

enum class FuzzyAlgorithm : std::uint8_t { qipso, qea, ga };

inline Names<FuzzyAlgorithm> names_of(FuzzyAlgorithm /*tag*/) {
  return with_names_of<BitOptimizer, FuzzyAlgorithm>(
      {{"qipso", FuzzyAlgorithm::qipso}, {"qea", FuzzyAlgorithm::qea}, {"ga", FuzzyAlgorithm::ga}});
}

/// Unset fields take the defaults of the pruned method, or of the plain one.
struct FuzzyOptions {
  FuzzyAlgorithm algorithm = FuzzyAlgorithm::qipso;
  /// As published: every occupied cell of the best grid is a rule.
  bool plain = false;
  std::optional<std::size_t> max_rules;
  /// For each rule.
  std::optional<std::size_t> max_conditions;
  /// For each numeric feature, from 2 to `most_fuzzy_terms`.
  std::optional<std::size_t> max_terms;
  std::optional<std::size_t> particles;
  /// Grids to propose, repeats included.
  std::optional<std::size_t> evaluations;
  /// The share of the gap between two peaks in which both terms apply. Only for `plain`.
  std::optional<double> overlap;
  /// A grid's fitness is its correct rows, less these for each feature and each rule.
  double feature_weight = 1.0;
  double rule_weight = 0.5;
  Metric metric = Metric::automatic;
  /// A column that was set aside. Rows that agree in it are never on both sides of a split.
  std::string group;
  ValidationOptions validation;
};

struct FuzzyResult {
  FuzzyModel model;
  /// For each rule, and then for the default.
  std::vector<Coverage> coverage;
  /// Measured on the rows that it learnt from, so it overstates the score on new rows. For that,
  /// see `assessment.held_out`.
  double training_score = 0.0;
  /// The rows that shaped and graded the rules. On a tall table, about so many were sampled.
  std::size_t search_rows = 0;
  Assessment assessment;
};

FuzzyResult learn_fuzzy_rules(const Table& table, const FuzzyOptions& options,
                              const Runtime& runtime);

}  // namespace swarmsift
