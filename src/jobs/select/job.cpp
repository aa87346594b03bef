
#include "jobs/job.hpp"

#include <fmt/core.h>

#include "core/numbers.hpp"
#include "io/feature_lists.hpp"
#include "jobs/assessment_report.hpp"
#include "jobs/common_options.hpp"
#include "jobs/select/plots.hpp"
#include "jobs/select/starts.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

namespace {

constexpr std::size_t most_sizes_shown = 12;
constexpr std::size_t most_frequencies_shown = 15;
constexpr std::size_t most_milestones_stored = 100;

Json milestones_json(const std::vector<std::vector<Milestone>>& swarms) {
  Json lists = Json::array();
  for (const std::vector<Milestone>& swarm : swarms) {
    Json& list = lists.emplace_back(Json::array());
    for (const std::size_t i : spaced(swarm.size(), most_milestones_stored)) {
      list.push_back({{"evaluations", swarm[i].evaluations}, {"cv_score", swarm[i].score}});
    }
  }
  return lists;
}

Paragraph describe_choice(const Json& result) {
  const auto features = result.at("features").get<std::vector<std::string>>();
  Paragraph choice{{fmt::format("Chosen: {} of {}", features.size(),
                                counted(result.at("feature_count"), "feature")),
                    "  " + listed(features)}};
  if (result.at("tuned").get<bool>())
    choice.lines.push_back(
        fmt::format("Tuned {}: {}", result.value("estimator", "svm") == "svm" ? "SVM" : "estimator",
                    estimator_arguments(result)));
  if (result.contains("total_cost"))
    choice.lines.push_back(fmt::format("Their cost: {:g}", number_in(result["total_cost"])));
  if (result.at("front").empty()) {
    choice.lines.push_back(fmt::format("Time ran out, so this is only the top of a ranking ({}).",
                                       result.value("found_by", "a quick one")));
  } else if (result.at("swarm_rows") != result.at("rows")) {
    choice.lines.push_back(fmt::format("The search used {} of {}.",
                                       counted(result.at("swarm_rows"), "row"),
                                       fmt::group_digits(count_in(result.at("rows")))));
  }
  return choice;
}

Grid describe_front(const Json& result) {
  const ScoreFormat format(result);
  const Json& front = list_at(result, "front");
  const bool is_tested = has_held_out_sizes(result);
  Grid grid{.title = is_tested
                         ? fmt::format("The {} at each size (on seen rows it is {} for new ones)",
                                       format.words(), format.flattery())
                         : fmt::format("Cross-validated {} by size {}", format.words(),
                                       seen_rows_warning(format)),
            .header = {"size", is_tested ? "on seen rows" : "score", "", "features"}};
  if (is_tested) grid.header.insert(grid.header.begin() + 1, "held-out");
  if (result.contains("total_cost")) grid.header.insert(grid.header.begin() + 1, "cost");
  const std::size_t stride = (front.size() + most_sizes_shown - 1) / most_sizes_shown;
  for (std::size_t i = 0; i < front.size(); ++i) {
    const Json& features = front.at(i).at("features");
    const bool chosen = features == result.at("features");
    if (!chosen && i % stride != 0 && i + 1 != front.size()) continue;
    auto& row = grid.rows.emplace_back(std::vector<std::string>{
        std::to_string(features.size()), format.text(front.at(i).at("cv_score")),
        chosen ? "chosen" : "", listed(features, 6)});
    if (is_tested) row.insert(row.begin() + 1, format.text(front.at(i).at("held_out_score")));
    if (result.contains("total_cost"))
      row.insert(row.begin() + 1, fmt::format("{:g}", number_in(front.at(i).at("total_cost"))));
  }
  return grid;
}

Grid describe_frequencies(const Json& result) {
  const Json& frequencies = result.at("frequencies");
  Grid grid{
      .title = fmt::format(
          "Chosen most often in {} (stability {:.2f}, where 1 is always alike and 0 is random)",
          counted(result.at("runs").size(), "search"), number_in(result.at("stability"))),
      .header = {"share", "features"}};
  std::vector<std::string> alike;
  for (std::size_t i = 0; i < frequencies.size() && grid.rows.size() < most_frequencies_shown;
       ++i) {
    const double share = number_in(frequencies.at(i).at("share"));
    alike.push_back(frequencies.at(i).at("feature"));
    if (i + 1 < frequencies.size() && frequencies.at(i + 1).at("share") == share) continue;
    grid.rows.push_back(
        {fmt::format("{:.0f}%", 100 * share), listed(std::exchange(alike, {}), 10)});
  }
  return grid;
}

Json select_json(const Selection& selection, const SelectOptions& options) {
  Json result{
      {"algorithm", name_of(options.algorithm)},
      {"metric", name_of(selection.assessment.metric)},
      {"features", selection.features},
      {"feature_count", selection.feature_count},
      {"cv_score", selection.cv_score},
      {"search_rows", selection.search_rows},
      {"swarm_rows", selection.swarm_rows},
      {"ranking", selection.ranking},
      {"found_by", selection.found_by},
      {"tuned", !selection.front.empty() && (options.tune || selection.svm != options.scoring.svm ||
                                             selection.estimator != options.scoring.estimator)},
      {"front", subsets_json(selection.front)},
      {"convergence", milestones_json(selection.convergence)},
      {"frequencies", Json::array()},
      {"stability", or_null(selection.stability)}};
  add_settings(selection.estimator, selection.svm, result);
  if (selection.total_cost) result["total_cost"] = *selection.total_cost;
  for (std::size_t i = 0; i < selection.front.size(); ++i) {
    result["front"][i]["held_out_score"] = or_null(selection.front[i].held_out_score);
  }
  for (const auto& [feature, share] : selection.frequencies) {
    result["frequencies"].push_back({{"feature", feature}, {"share", share}});
  }
  add_assessment(selection.assessment, result);
  return result;
}

Document describe_select(const Json& result) {
  Document document{describe_held_out(result), describe_choice(result)};
  append_select_plots(result, document);
  append_held_out_plots(result, document);
  if (!result.at("front").empty()) document.emplace_back(describe_front(result));
  if (!result.at("stability").is_null()) document.emplace_back(describe_frequencies(result));
  append_assessment(result, "features", document);
  return document;
}

class SelectJob final : public Job {
 public:
  void declare(Options& options) override {
    options.section("Search");
    options.choice(
        "--algorithm", select_.algorithm,
        "Ours, the published AP-PSO and its baselines, or one order of the features alone");
    options.number(
        "--max-features", select_.max_features, {1},
        "The largest subset allowed; auto is 250, and no limit for the published methods");
    options.number("--size", select_.size, {1}, "Exactly so many features; auto chooses the size");
    options.list("--include", select_.include, "Features that must be chosen");
    options.list("--exclude", select_.exclude, "Features that must not be chosen");
    options.input_file("--feature-groups", groups_path_,
                       "Lines of feature,group; a group goes in or out whole");
    options.named("--feature-groups").set_items = [this](const std::vector<std::string>& items) {
      for (std::size_t i = 0; i + 1 < items.size(); i += 2)
        select_.feature_groups[items[i]] = items[i + 1];
    };
    options.input_file("--costs", costs_path_,
                       "Lines of feature,cost; an unlisted feature costs 1");
    options.named("--costs").set_items = [this](const std::vector<std::string>& items) {
      for (std::size_t i = 0; i + 1 < items.size(); i += 2)
        select_.costs[items[i]] = parse_number("--costs", items[i + 1], {});
    };
    options.number("--max-cost", select_.max_cost, {0, 1e100},
                   "The most that the chosen features may cost; auto is no limit");
    options.number("--particles", select_.particles, {1, 100'000},
                   "The swarm's size; auto is 20 for ap-pso and hga, else 30");
    options.number(
        "--evaluations", select_.evaluations, {1, 1e9},
        "The swarm's proposals, repeats included; auto is up to 1,000 for ap-pso, else 3,000");
    options.number("--epsilon", select_.epsilon, fraction,
                   "The score that a smaller subset may give up; auto is up to 0.065 / features, "
                   "but 0.01 for ap-pso-plain and 0 for its baselines",
                   "E");
    options.flag("--no-early-stop", select_.early_stop, "Go on even when the search gains no more");
    options.flag(
        "--tune", select_.tune,
        "Then tune C and gamma for the chosen subset as `tune` does, also from given values");
    options.number("--first-inertia", select_.flight.first_inertia, {0, 10},
                   "The inertia at the start");
    options.number("--last-inertia", select_.flight.last_inertia, {0, 10},
                   "The inertia at the end");
    options.number("--c1", select_.flight.c1, {0, 100}, "The pull of the personal best");
    options.number("--c2", select_.flight.c2, {0, 100}, "The pull of the global best");
    options.number("--max-velocity", select_.flight.max_velocity, {0, 100, true},
                   "The bound on a bit's velocity");
    declare_scoring(options, select_.scoring);
    declare_estimator(options, select_.scoring.estimator);
    Option& cost = options.named("--cost");
    cost.help += "; auto is 10, which ap-pso tunes";
    cost.former_default = cost.get();
    cost.get = [this, get = cost.get] { return select_.fixed_cost ? get() : "auto"; };
    cost.set = [this, set = cost.set](const std::string& text) {
      select_.fixed_cost = text != "auto";
      if (select_.fixed_cost) set(text);
    };
    for (const char* name : {"--gamma", "--neighbours"})
      options.named(name).help += ", which ap-pso tunes";
  }

  void declare_compared(Options& options) override {
    select_.evaluations = 3000;
    declare(options);
  }

  std::vector<std::string> columns_set_aside() const override {
    return columns_of(select_.scoring);
  }

  Outcome run(const Inputs& inputs, const Runtime& runtime) override {
    select_.validation = inputs.validation;
    if (inputs.wants_model && !select_.scoring.estimator.command.empty()) {
      throw InputError(
          "a model file never names a command to run, so --model cannot save your own estimator. "
          "Use --output, and train it on those columns.");
    }
    if (!groups_path_.empty())
      select_.feature_groups = read_feature_groups(groups_path_, inputs.table());
    if (!costs_path_.empty()) select_.costs = read_feature_costs(costs_path_, inputs.table());
    const Selection selection = select_features(inputs.table(), select_, runtime);
    return {.result = select_json(selection, select_),
            .assessment = selection.assessment,
            .final_fit = FinalFit{selection.features, selection.svm, selection.estimator}};
  }

 private:
  SelectOptions select_;
  std::string groups_path_;
  std::string costs_path_;
};

}  // namespace

JobKind select_job() {
  return {
      .help = {"select", "Choose the features that matter",
               "data/sonar.csv --seed 1 --model sonar.json"},
      .title = "Feature selection",
      .describe = describe_select,
      .make = make_job<SelectJob>,
      .add_problems = add_select_problems,
      .learning = Learning{.model = "the estimator on the chosen features",
                           .unit = "features",
                           .chooses_columns = true,
                           .algorithms = {"ap-pso", "ap-pso-plain", "bpso", "mdpso", "hga", "sfs"}},
      .regresses = true};
}

}  // namespace swarmsift
