#include "swarmsift/rule_model.hpp"

#include <fmt/core.h>

#include "jobs/rules/matching.hpp"

namespace swarmsift {
namespace {

std::string condition_words(const Condition& condition, const Column& column) {
  std::string start = fmt::format("{} {}", column.name, name_of(condition.relation));
  if (condition.relation == Relation::missing) return start;
  if (column.kind == ColumnKind::numeric) return fmt::format("{} {}", start, condition.value);
  return start + " " + column.categories[static_cast<std::size_t>(condition.value)];
}

// A lower bound that is followed by an upper one on the same feature reads as an interval.
std::string rule_words(const Rule& rule, const Schema& schema) {
  const std::vector<Condition>& conditions = rule.conditions;
  std::string text;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    text += i == 0 ? "if " : " and ";
    if (i + 1 < conditions.size() && conditions[i].feature == conditions[i + 1].feature &&
        conditions[i].relation == Relation::above &&
        conditions[i + 1].relation == Relation::at_most) {
      text += fmt::format("{} < ", conditions[i++].value);
    }
    text += condition_words(conditions[i], schema.features[conditions[i].feature]);
  }
  return text + " then " + schema.classes[rule.label];
}

}  // namespace

Explanation explain(const RuleModel& model, const Table& table) {
  const View all{conform(table, model.schema), table.all_rows()};
  return {rule_texts(model), rules::deciding_rules(model.rules, all)};
}

Labels predict(const RuleModel& model, const Table& table) {
  return rules::labels_of(model.rules, model.default_label, explain(model, table).deciding);
}

std::vector<std::string> rule_texts(const RuleModel& model) {
  std::vector<std::string> texts;
  texts.reserve(model.rules.size() + 1);
  for (const Rule& rule : model.rules) texts.push_back(rule_words(rule, model.schema));
  texts.push_back("otherwise " + model.schema.classes[model.default_label]);
  return texts;
}

}  // namespace swarmsift
