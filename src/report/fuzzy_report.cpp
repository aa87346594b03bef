#include "report/fuzzy_report.hpp"

#include <fmt/core.h>

#include "report/assessment_report.hpp"
#include "report/decision_json.hpp"

namespace swarmsift {
namespace {

// Each term is a trapezoid of four points. Those of an open end are null.
Json partition_json(const std::string& feature, const FuzzyPartition& partition) {
  const std::vector<std::string> names = partition.term_names();
  Json terms = Json::array();
  for (std::size_t term = 0; term < names.size(); ++term) {
    Json points{nullptr, nullptr, nullptr, nullptr};
    if (term > 0) {
      points[0] = partition.ramps[term - 1].from;
      points[1] = partition.ramps[term - 1].to;
    }
    if (term < partition.ramps.size()) {
      points[2] = partition.ramps[term].from;
      points[3] = partition.ramps[term].to;
    }
    terms.push_back({{"name", names[term]}, {"points", points}});
  }
  return {{"feature", feature}, {"fill", partition.fill}, {"terms", terms}};
}

Json fuzzy_conditions_json(const FuzzyModel& model, const FuzzyRule& rule) {
  Json conditions = Json::array();
  for (const FuzzyCondition& condition : rule.conditions) {
    conditions.push_back({{"feature", model.schema.features[condition.feature].name},
                          {"terms", term_names(model, condition)},
                          {"or_missing", condition.or_missing}});
  }
  return conditions;
}

Json outcome_json(const std::string& label, double certainty, const std::string& text,
                  const Coverage& coverage) {
  Json json = decision_json(label, text, coverage);
  json["certainty"] = certainty;
  return json;
}

Grid describe_fuzzy_rules(const Json& result) {
  const Json& rules = result.at("rules");
  Grid grid{.title = fmt::format("{} with {} (rows decided and precision are training figures)",
                                 counted(rules.size(), "fuzzy rule"),
                                 counted(result.at("condition_count"), "condition")),
            .header = {"rule", "certainty", "rows", "precision", ""}};
  const auto add = [&](const Json& rule) {
    const Json& precision = rule.at("precision");
    grid.rows.push_back({std::to_string(grid.rows.size() + 1),
                         fmt::format("{:.3f}", rule.at("certainty").get<double>()),
                         rule.at("rows").dump(), precision.is_null() ? "-" : percent(precision),
                         rule.at("text")});
  };
  for (const Json& rule : rules) add(rule);
  add(result.at("default"));
  return grid;
}

std::string exact_text(const Json& number) { return fmt::format("{}", number.get<double>()); }

std::string range_text(const Json& low, const Json& high, const char* under, const char* over) {
  if (low.is_null()) return fmt::format("{} {}", under, exact_text(high));
  if (high.is_null()) return fmt::format("{} {}", over, exact_text(low));
  if (low == high) return "at " + exact_text(low);
  return fmt::format("{} to {}", exact_text(low), exact_text(high));
}

Grid describe_terms(const Json& partitions) {
  Grid grid{.title = "Terms (membership is 1 where a term applies fully, and falls linearly to 0)",
            .header = {"feature", "term", "fully", "at all", "if missing"}};
  for (const Json& partition : partitions) {
    const std::size_t first = grid.rows.size();
    for (const Json& term : partition.at("terms")) {
      const Json& points = term.at("points");
      grid.rows.push_back({"", term.at("name"),
                           range_text(points.at(1), points.at(2), "up to", "from"),
                           range_text(points.at(0), points.at(3), "below", "above"), ""});
    }
    grid.rows.at(first).front() = partition.at("feature");
    grid.rows.at(first).back() = exact_text(partition.at("fill"));
  }
  return grid;
}

Paragraph describe_reading(const Json& result) {
  Paragraph reading{
      {result.at("rules").empty()
           ? "No rule was worth its conditions, so every row gets the default class."
           : "A rule's strength is its certainty times its conditions' memberships. "
             "The strongest rule decides.",
       fmt::format("Training {}: {} (too high for new rows, since the search saw these)",
                   metric_words(result.at("metric")), percent(result.at("training_score")))}};
  if (result.at("search_rows") != result.at("rows")) {
    reading.lines.push_back(fmt::format(
        "The rules were learnt from a sample of about {}. Their figures are for all {}.",
        counted(result.at("search_rows"), "row"), counted(result.at("rows"), "row")));
  }
  return reading;
}

}  // namespace

Json fuzzy_json(const FuzzyResult& learnt, const FuzzyOptions& options) {
  const FuzzyModel& model = learnt.model;
  const std::vector<std::string> texts = rule_texts(model);
  Json result{
      {"algorithm", name_of(options.algorithm)},
      {"plain", options.plain},
      {"metric", name_of(options.metric)},
      {"rules", Json::array()},
      {"default", outcome_json(model.schema.classes[model.default_label], model.default_certainty,
                               texts.back(), learnt.coverage.back())},
      {"condition_count", model.condition_count()},
      {"features", Json::array()},
      {"partitions", Json::array()},
      {"training_score", learnt.training_score},
      {"search_rows", learnt.search_rows}};
  for (std::size_t index = 0; index < model.rules.size(); ++index) {
    const FuzzyRule& rule = model.rules[index];
    Json json{{"conditions", fuzzy_conditions_json(model, rule)}};
    json.update(outcome_json(model.schema.classes[rule.label], rule.certainty, texts[index],
                             learnt.coverage[index]));
    result["rules"].push_back(std::move(json));
  }
  for (std::size_t f = 0; f < model.partitions.size(); ++f) {
    const Column& column = model.schema.features[f];
    result["features"].push_back(column.name);
    if (column.kind == ColumnKind::categorical) continue;
    result["partitions"].push_back(partition_json(column.name, model.partitions[f]));
  }
  add_assessment(learnt.assessment, result);
  return result;
}

Document describe_fuzzy(const Json& result) {
  Document document{describe_held_out(result), describe_fuzzy_rules(result),
                    describe_reading(result)};
  if (!result.at("partitions").empty())
    document.emplace_back(describe_terms(result.at("partitions")));
  append_assessment(result, "rules", document);
  return document;
}

}  // namespace swarmsift
