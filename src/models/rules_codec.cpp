#include "models/codecs.hpp"

namespace swarmsift {
namespace {

Json interval_rule_json(const Rule& rule, const Schema& schema) {
  Json conditions = Json::array();
  for (const auto& [feature, relation, value] : rule.conditions) {
    Json condition{{"feature", feature}, {"operator", name_of(relation)}};
    if (relation != Relation::missing) {
      const bool numeric = schema.features[feature].kind == ColumnKind::numeric;
      condition["value"] = numeric ? Json(value) : Json(static_cast<std::size_t>(value));
    }
    conditions.push_back(std::move(condition));
  }
  return {{"conditions", conditions}, {"class", rule.label}};
}

Condition read_interval_condition(const Json& json, const Schema& schema) {
  const std::size_t feature = index_below(json.at("feature"), schema.features.size());
  const Column& column = schema.features[feature];
  Condition condition{static_cast<std::uint32_t>(feature),
                      named_value<Relation>(json.at("operator"))};
  if (condition.relation == Relation::missing) {
    require(!json.contains("value"), "a test for a missing cell has a value");
    return condition;
  }
  const bool is_bound =
      condition.relation == Relation::above || condition.relation == Relation::at_most;
  require(is_bound == (column.kind == ColumnKind::numeric),
          "a condition does not suit its feature's kind");
  condition.value =
      is_bound ? finite_number(json.at("value"))
               : static_cast<double>(index_below(json.at("value"), column.categories.size()));
  return condition;
}

}  // namespace

void write_model(const RuleModel& model, Json& file) {
  file["model"] = "rules";
  file["rules"] = Json::array();
  for (const Rule& rule : model.rules)
    file["rules"].push_back(interval_rule_json(rule, model.schema));
  file["default_class"] = model.default_label;
}

Model read_rule_model(const Json& file, Schema schema) {
  const auto class_at = [&](const Json& json) {
    return static_cast<std::uint32_t>(index_below(json, schema.classes.size()));
  };
  RuleModel model{.default_label = class_at(file.at("default_class"))};
  for (const Json& json : list_at(file, "rules")) {
    Rule& rule = model.rules.emplace_back(Rule{.label = class_at(json.at("class"))});
    for (const Json& condition : list_at(json, "conditions")) {
      rule.conditions.push_back(read_interval_condition(condition, schema));
    }
    require(!rule.conditions.empty(), "a rule has no condition");
  }
  model.schema = std::move(schema);
  return model;
}

}  // namespace swarmsift
