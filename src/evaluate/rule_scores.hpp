#pragma once

#include "data/predictions.hpp"
#include "swarmsift/explanation.hpp"

// The classes' scores of a model in which one rule decides each row.

#include "swarmsift/validation.hpp"

namespace swarmsift {

/// For each rule, the logs of the classes' shares among the training rows that it decides, drawn a
/// little toward its own class and the table's shares. None if the table can have no probabilities.
RuleScores rule_scores(const Labels& labels, const std::vector<std::uint32_t>& deciding,
                       const View& training);

Predictions predictions_by_rule(const Labels& labels, const RuleScores& scores,
                                const std::vector<std::uint32_t>& deciding);

double training_score(Metric metric, const Labels& labels, const RuleScores& scores,
                      const std::vector<std::uint32_t>& deciding, const View& training);

/// The class of each of a model's rules, and then of its default.
template <class AnyRuleModel>
Labels rule_labels(const AnyRuleModel& model) {
  Labels labels;
  for (const auto& rule : model.rules) labels.push_back(rule.label);
  labels.push_back(model.default_label);
  return labels;
}

}  // namespace swarmsift
