
#include "jobs/job.hpp"

#include <fmt/core.h>

#include "jobs/assessment_report.hpp"
#include "jobs/common_options.hpp"
#include "jobs/decision_report.hpp"
#include "jobs/rules/list_fit.hpp"
#include "jobs/rules/plain.hpp"
#include "swarmsift/rules.hpp"

namespace swarmsift {
namespace {

Json conditions_json(const Rule& rule, const Schema& schema) {
  Json conditions = Json::array();
  for (const auto& [feature, relation, value] : rule.conditions) {
    const Column& column = schema.features[feature];
    Json json{{"feature", column.name}, {"operator", name_of(relation)}, {"value", nullptr}};
    if (relation != Relation::missing) {
      json["value"] = column.kind == ColumnKind::numeric
                          ? Json(value)
                          : Json(column.categories[static_cast<std::size_t>(value)]);
    }
    conditions.push_back(std::move(json));
  }
  return conditions;
}

Paragraph describe_list_reading(const Json& result) {
  Paragraph reading{
      {result.at("rules").empty()
           ? "There is no rule, so every row gets the default class."
           : "The first rule that holds decides. A missing cell meets only 'is missing'.",
       training_words(result)}};
  if (!result.at("per_rule_accuracy").is_null()) {
    reading.lines.push_back(fmt::format(
        "Held-out accuracy of each class's rules against the rest, as the papers measure it: {}",
        percent(result.at("per_rule_accuracy"))));
  }
  return reading;
}

Json rules_json(const RulesResult& learnt, const RulesOptions& options) {
  const auto& [schema, rules, default_label, class_scores, calibration] = learnt.model;
  const std::vector<std::string> texts = rule_texts(learnt.model);
  Json list = Json::array();
  std::size_t conditions = 0;
  for (std::size_t position = 0; position < rules.size(); ++position) {
    const Rule& rule = rules[position];
    Json json{{"conditions", conditions_json(rule, schema)}};
    json.update(
        decision_json(schema.classes[rule.label], texts[position], learnt.coverage[position]));
    list.push_back(std::move(json));
    conditions += rule.conditions.size();
  }
  Json result{{"algorithm", name_of(options.algorithm)},
              {"plain", options.plain},
              {"metric", name_of(learnt.assessment.metric)},
              {"rules", list},
              {"default",
               decision_json(schema.classes[default_label], texts.back(), learnt.coverage.back())},
              {"condition_count", conditions},
              {"features", Json::array()},
              {"training_score", learnt.training_score},
              {"per_rule_accuracy", or_null(learnt.per_rule_accuracy)},
              {"evaluations", learnt.evaluations}};
  for (const Column& column : schema.features) result["features"].push_back(column.name);
  add_assessment(learnt.assessment, result);
  return result;
}

Document describe_rules(const Json& result) {
  Document document{describe_held_out(result), describe_decisions(result, "rule"),
                    describe_list_reading(result), plot_coverage(result)};
  append_held_out_plots(result, document);
  append_assessment(result, "conditions", document);
  return document;
}

class RulesJob final : public Job {
 public:
  void declare(Options& options) override {
    options.section("Search");
    options.choice("--algorithm", rules_.algorithm,
                   "The swarm that proposes each rule; greedy is the control without one");
    options.flag("--plain", rules_.plain, "As published: boxes with two bounds on every feature");
    options.number("--max-rules", rules_.max_rules, {1, 1e6},
                   "The most rules before the default; auto is no limit");
    options.number("--max-conditions", rules_.max_conditions, {1, 1e6},
                   "The most conditions in one rule; auto is no limit");
    options.number(
        "--penalty", rules_.penalty, {0, 1e9},
        "The training errors that each condition must remove; auto is set from the data");
    options.number("--particles", rules_.particles, {1, 10'000},
                   "The swarm's size; auto is 6, and with --plain 300, or 30 for seoa");
    options.number("--evaluations", rules_.evaluations, {1, 1e9},
                   "Proposals for each rule; auto is 4 for each particle, and with --plain 400, or "
                   "1,000 for seoa");
    declare_metric_and_group(options, rules_.metric, rules_.group);
  }

  std::vector<std::string> columns_set_aside() const override { return {rules_.group}; }

  Outcome run(const Inputs& inputs, const Runtime& runtime) override {
    rules_.validation = inputs.validation;
    const RulesResult learnt = learn_rules(inputs.table(), rules_, runtime);
    return {rules_json(learnt, rules_), learnt.assessment, learnt.model};
  }

 private:
  RulesOptions rules_;
};

}  // namespace

JobKind rules_job() {
  return {.help = {"rules", "Learn a short list of interval rules",
                   "data/iris.csv --seed 1 --model iris.json"},
          .title = "Rule list",
          .describe = describe_rules,
          .make = make_job<RulesJob>,
          .add_problems =
              [](Problems& problems) {
                rules::add_list_problems(problems);
                rules::add_box_problems(problems);
              },
          .learning = Learning{.model = "the rules",
                               .unit = "conditions",
                               .algorithms = {"qpso", "pso", "seoa", "greedy"}}};
}

}  // namespace swarmsift
