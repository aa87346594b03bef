#include "models/codecs.hpp"

namespace swarmsift {
namespace {

Json fuzzy_rule_json(const FuzzyRule& rule) {
  Json conditions = Json::array();
  for (const auto& [feature, terms, or_missing] : rule.conditions) {
    conditions.push_back({{"feature", feature}, {"terms", terms}, {"or_missing", or_missing}});
  }
  return {{"conditions", conditions}, {"class", rule.label}, {"certainty", rule.certainty}};
}

FuzzyPartition read_partition(const Json& feature, const Column& column) {
  if (column.kind == ColumnKind::categorical) return {};
  FuzzyPartition partition{.fill = finite_number(feature.at("fill"))};
  for (const Json& ramp : list_at(feature, "ramps")) {
    const std::vector<double> ends = finite_numbers(ramp);
    require(ends.size() == 2 && ends[0] <= ends[1], "a ramp is not two ascending numbers");
    require(partition.ramps.empty() || partition.ramps.back().to <= ends[0],
            "a feature's ramps overlap or do not ascend");
    partition.ramps.push_back({ends[0], ends[1]});
  }
  require(!partition.ramps.empty() && partition.ramps.size() < most_fuzzy_terms,
          "a numeric feature has too few or too many terms");
  return partition;
}

FuzzyCondition read_fuzzy_condition(const Json& json, const FuzzyModel& model) {
  const std::size_t feature = index_below(json.at("feature"), model.partitions.size());
  const Column& column = model.schema.features[feature];
  const bool numeric = column.kind == ColumnKind::numeric;
  const std::size_t count =
      numeric ? model.partitions[feature].ramps.size() + 1 : column.categories.size();
  FuzzyCondition condition{.feature = static_cast<std::uint32_t>(feature),
                           .or_missing = json.at("or_missing").get<bool>()};
  std::vector<std::uint32_t>& terms = condition.terms;
  for (const Json& entry : list_at(json, "terms")) {
    const auto term = static_cast<std::uint32_t>(index_below(entry, count));
    require(terms.empty() || (numeric ? term == terms.back() + 1 : term > terms.back()),
            "a condition's terms are out of order or not neighbours");
    terms.push_back(term);
  }
  require(!terms.empty() || condition.or_missing, "a condition has no terms");
  require(!numeric || !condition.or_missing, "a condition asks for a missing number");
  return condition;
}

FuzzyRule read_fuzzy_rule(const Json& json, const FuzzyModel& model) {
  FuzzyRule rule{.label = static_cast<std::uint32_t>(
                     index_below(json.at("class"), model.schema.classes.size())),
                 .certainty = finite_number(json.at("certainty"))};
  require(rule.certainty > 0 && rule.certainty <= 1, "a certainty is not above 0 and at most 1");
  for (const Json& entry : list_at(json, "conditions")) {
    FuzzyCondition condition = read_fuzzy_condition(entry, model);
    require(rule.conditions.empty() || rule.conditions.back().feature < condition.feature,
            "a rule's features are repeated or out of order");
    rule.conditions.push_back(std::move(condition));
  }
  require(!rule.conditions.empty(), "a rule has no conditions");
  return rule;
}

}  // namespace

void write_model(const FuzzyModel& model, Json& file) {
  file["model"] = "fuzzy";
  for (std::size_t f = 0; f < model.partitions.size(); ++f) {
    if (model.schema.features[f].kind == ColumnKind::categorical) continue;
    Json& feature = file["features"][f];
    feature["fill"] = model.partitions[f].fill;
    for (const auto [from, to] : model.partitions[f].ramps) feature["ramps"].push_back({from, to});
  }
  file["rules"] = Json::array();
  for (const FuzzyRule& rule : model.rules) file["rules"].push_back(fuzzy_rule_json(rule));
  file["default_class"] = model.default_label;
  file["default_certainty"] = model.default_certainty;
}

Model read_fuzzy_model(const Json& file, Schema schema) {
  FuzzyModel model{.schema = std::move(schema)};
  for (std::size_t f = 0; f < model.schema.features.size(); ++f) {
    model.partitions.push_back(read_partition(file.at("features").at(f), model.schema.features[f]));
  }
  for (const Json& rule : list_at(file, "rules"))
    model.rules.push_back(read_fuzzy_rule(rule, model));
  model.default_label = static_cast<std::uint32_t>(
      index_below(file.at("default_class"), model.schema.classes.size()));
  model.default_certainty = finite_number(file.at("default_certainty"));
  require(model.default_certainty >= 0 && model.default_certainty <= 1,
          "the default's certainty is not from 0 to 1");
  return model;
}

}  // namespace swarmsift
