#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/explanation.hpp"
#include "swarmsift/names.hpp"
#include "swarmsift/optimizer.hpp"
#include "swarmsift/rule_model.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// What proposes each rule. `greedy` is the control: it has no swarm, and grows rules from nothing.
enum class RulesAlgorithm : std::uint8_t { qpso, pso, seoa, greedy };

inline Names<RulesAlgorithm> names_of(RulesAlgorithm /*tag*/) {
  return with_names_of<Optimizer, RulesAlgorithm>({{"qpso", RulesAlgorithm::qpso},
                                                   {"pso", RulesAlgorithm::pso},
                                                   {"seoa", RulesAlgorithm::seoa},
                                                   {"greedy", RulesAlgorithm::greedy}});
}

/// Unset fields take the method's own defaults.
struct RulesOptions {
  RulesAlgorithm algorithm = RulesAlgorithm::qpso;
  /// As published: one box for each class with QPSO and PSO, and the covering loop with SEOA.
  bool plain = false;
  /// Without the default class.
  std::optional<std::size_t> max_rules;
  /// In each rule. An interval with two bounds counts as two.
  std::optional<std::size_t> max_conditions;
  /// The training errors that a condition must remove to stay in the list.
  std::optional<double> penalty;
  std::optional<std::size_t> particles;
  /// Proposals in the search for one rule.
  std::optional<std::size_t> evaluations;
  Metric metric = Metric::automatic;
  /// A column that was set aside. Rows that agree in it are never on both sides of a split.
  std::string group;
  ValidationOptions validation;
};

struct RulesResult {
  RuleModel model;
  /// One for each rule, and then the default's.
  std::vector<Coverage> coverage;
  /// On the rows that the rules were learnt from. For new rows, see `assessment.held_out`.
  double training_score = 0.0;
  /// The published measure, for plain rules with a held-out estimate: each class's rules taken
  /// alone as a test for that class, and their accuracy averaged over the classes and the splits.
  std::optional<double> per_rule_accuracy;
  /// The rules that swarms proposed, in all fits.
  std::size_t evaluations = 0;
  /// A record's size counts conditions.
  Assessment assessment;
};

RulesResult learn_rules(const Table& table, const RulesOptions& options, const Runtime& runtime);

}  // namespace swarmsift
