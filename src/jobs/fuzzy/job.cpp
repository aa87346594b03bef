
#include "jobs/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "jobs/assessment_report.hpp"
#include "jobs/common_options.hpp"
#include "jobs/decision_report.hpp"
#include "jobs/fuzzy/tasks.hpp"
#include "swarmsift/fuzzy.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t most_partitions_plotted = 24;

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

std::string exact_text(const Json& number) { return fmt::format("{}", number_in(number)); }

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
    require(grid.rows.size() > first, "a feature has no terms");
    grid.rows.at(first).front() = partition.at("feature");
    grid.rows.at(first).back() = exact_text(partition.at("fill"));
  }
  return grid;
}

/// Where the open ends of the terms are drawn to: a little beyond their outermost corners.
std::pair<double, double> ends_of(const Json& terms) {
  double low = plot::absent;
  double high = plot::absent;
  for (const Json& term : terms) {
    for (const Json& point : term.at("points")) {
      low = std::fmin(low, number_in(point));
      high = std::fmax(high, number_in(point));
    }
  }
  const double beyond = (high > low ? high - low : std::max(std::abs(low), 1.0)) / 4;
  return {low - beyond, high + beyond};
}

Figure plot_terms(const Json& partition) {
  const std::string feature = partition.at("feature");
  const auto [left, right] = ends_of(partition.at("terms"));
  plot::Curves curves{.x = plot::Axis{.title = feature, .is_tight = true},
                      .y = plot::Axis{"Membership"},
                      .is_low = true};
  for (const Json& term : partition.at("terms")) {
    const auto corner = [&](std::size_t i) { return number_in(term.at("points").at(i)); };
    const auto at_end = [&](std::size_t i) { return std::isnan(corner(i)) ? 1.0 : 0.0; };
    curves.curves.push_back({term.at("name"),
                             plot::Stroke::line,
                             {{left, {at_end(0)}},
                              {corner(0), {0}},
                              {corner(1), {1}},
                              {corner(2), {1}},
                              {corner(3), {0}},
                              {right, {at_end(3)}}}});
  }
  return {"Terms of " + feature, "In the column's own units.", curves};
}

Paragraph describe_reading(const Json& result) {
  Paragraph reading{{result.at("rules").empty()
                         ? "No rule was worth its conditions, so every row gets the default class."
                         : "A rule's strength is its certainty times its conditions' memberships. "
                           "The strongest rule decides.",
                     training_words(result)}};
  if (result.at("search_rows") != result.at("rows")) {
    reading.lines.push_back(fmt::format(
        "The rules were learnt from a sample of about {}. Their figures are for all {}.",
        counted(result.at("search_rows"), "row"), counted(result.at("rows"), "row")));
  }
  return reading;
}

Json fuzzy_json(const FuzzyResult& learnt, const FuzzyOptions& options) {
  const FuzzyModel& model = learnt.model;
  const std::vector<std::string> texts = rule_texts(model);
  Json result{
      {"algorithm", name_of(options.algorithm)},
      {"plain", options.plain},
      {"metric", name_of(learnt.assessment.metric)},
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
  Document document{describe_held_out(result), describe_decisions(result, "fuzzy rule"),
                    describe_reading(result)};
  const Json& partitions = list_at(result, "partitions");
  for (std::size_t i = 0; i < std::min(partitions.size(), most_partitions_plotted); ++i) {
    document.emplace_back(plot_terms(partitions[i]));
  }
  if (!partitions.empty()) document.emplace_back(describe_terms(partitions));
  document.emplace_back(plot_coverage(result));
  append_held_out_plots(result, document);
  append_assessment(result, "rules", document);
  return document;
}

class FuzzyJob final : public Job {
 public:
  void declare(Options& options) override {
    options.section("Search");
    options.choice("--algorithm", fuzzy_.algorithm,
                   "What searches for grids of features and terms");
    options.flag("--plain", fuzzy_.plain,
                 "As published: every occupied cell of one grid is a rule");
    options.number("--max-rules", fuzzy_.max_rules, {1, 1e6},
                   "The most rules; auto is 15 or two for each class, and no limit with --plain");
    options.number("--max-conditions", fuzzy_.max_conditions, {1, 1e6},
                   "The most features in one rule; auto is 4, and 10 with --plain");
    options.number("--max-terms", fuzzy_.max_terms, {2, most_fuzzy_terms},
                   "The most terms of one feature; auto is 3 unless many classes need more, and 7 "
                   "with --plain");
    options.number("--particles", fuzzy_.particles, {1, 10'000},
                   "The swarm's size; auto is 20, and 200 with --plain");
    options.number("--evaluations", fuzzy_.evaluations, {1, 1e9},
                   "Grids to propose, repeats included; auto is 300, and 16,200 with --plain");
    options.number("--overlap", fuzzy_.overlap, {0.01, 1},
                   "With --plain, how far neighbouring terms overlap; auto is 0.5");
    options.number("--feature-weight", fuzzy_.feature_weight, {0, 1e9},
                   "The correct rows that each feature of a grid costs");
    options.number("--rule-weight", fuzzy_.rule_weight, {0, 1e9},
                   "The correct rows that each rule of a grid costs");
    declare_metric_and_group(options, fuzzy_.metric, fuzzy_.group);
  }

  std::vector<std::string> columns_set_aside() const override { return {fuzzy_.group}; }

  Outcome run(const Inputs& inputs, const Runtime& runtime) override {
    fuzzy_.validation = inputs.validation;
    const FuzzyResult learnt = learn_fuzzy_rules(inputs.table(), fuzzy_, runtime);
    return {fuzzy_json(learnt, fuzzy_), learnt.assessment, learnt.model};
  }

 private:
  FuzzyOptions fuzzy_;
};

}  // namespace

JobKind fuzzy_job() {
  return {.help = {"fuzzy", "Learn a few fuzzy rules with named terms",
                   "data/wine.csv --seed 1 --model wine.json"},
          .title = "Fuzzy rules",
          .describe = describe_fuzzy,
          .make = make_job<FuzzyJob>,
          .add_problems = fuzzy::add_problems,
          .learning = Learning{
              .model = "the rules", .unit = "rules", .algorithms = {"qipso", "qea", "ga"}}};
}

}  // namespace swarmsift
