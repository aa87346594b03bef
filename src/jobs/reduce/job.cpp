
#include "jobs/job.hpp"

#include <fmt/format.h>

#include <set>

#include "jobs/assessment_report.hpp"
#include "jobs/common_options.hpp"
#include "jobs/reduce/tasks.hpp"
#include "swarmsift/reduce.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t most_cuts_shown = 12;

std::string describe_bound(const Json& result) {
  if (result.at("proven_minimal").get<bool>()) return "proved smallest";
  if (!result.at("proof").get<bool>()) return "not proved smallest (--no-proof)";
  return fmt::format("not proved smallest: none has fewer than {}, and --proof-work may raise that",
                     count_in(result.at("lower_bound")));
}

std::string describe_finder(const Json& result) {
  const std::string algorithm = result.at("algorithm");
  const bool falls_short = result.at("swarm_dependency") < result.at("full_dependency");
  // A swarm that had no time is recorded with all of the features.
  const bool is_news = result.at("swarm_size") != result.at("feature_count") &&
                       (falls_short || result.at("swarm_size") != result.at("features").size());
  const std::string own = is_news ? fmt::format("; {} alone reached {}{}", algorithm,
                                                counted(result.at("swarm_size"), "feature"),
                                                falls_short ? ", short of the full dependency" : "")
                                  : "";
  switch (named_value<FoundBy>(result.at("found_by"))) {
    case FoundBy::core:
      return "The core is enough, so this is the only reduct.";
    case FoundBy::greedy:
      return fmt::format("This size was first found by the greedy search{}.", own);
    case FoundBy::proof:
      return fmt::format("This size was first found by the exact search{}.", own);
    case FoundBy::swarm:
      return fmt::format("This size was first found by the swarm ({}).", algorithm);
    case FoundBy::repair:
      return fmt::format("This size was first found by repair{}.", own);
  }
  return {};
}

Paragraph describe_reduct(const Json& result) {
  const Json& core = result.at("core");
  Paragraph reduct{
      {fmt::format("Reduct: {} of {}, {}", result.at("features").size(),
                   counted(result.at("feature_count"), "feature"), describe_bound(result)),
       "  " + listed(result.at("features")),
       core.empty() ? "The core is empty." : "Core, which every reduct holds: " + listed(core),
       fmt::format("Dependency: {:.4g}, as with all features (the positive region holds {} of {}).",
                   number_in(result.at("dependency")),
                   fmt::group_digits(count_in(result.at("positive_rows"))),
                   counted(result.at("rows"), "row")),
       describe_finder(result)}};
  if (!result.at("cost").is_null())
    reduct.lines.push_back("Tuned SVM: " + estimator_arguments(result));
  for (const Json& name : result.at("id_like")) {
    reduct.lines.push_back(fmt::format(
        "'{}' has a value of its own in most rows, like an id. That makes the reduct trivial, and "
        "says nothing of new rows. Leave it out with --ignore.",
        name.get<std::string>()));
  }
  return reduct;
}

Paragraph describe_empty_reduct(const Json& result) {
  Paragraph empty{
      {"No feature tells anything for certain: even all of them together settle the class of no "
       "row, so the reduct is empty."}};
  if (!result.at("cuts").empty()) {
    empty.lines.emplace_back(
        "Numeric columns are cut only where that helps on its own. --categorical takes columns as "
        "they are, and `select` needs no cuts.");
  }
  return empty;
}

Paragraph describe_other_reducts(const Json& result) {
  Paragraph others{{"Other reducts of this size that were seen:"}};
  for (const Json& reduct : result.at("other_reducts"))
    others.lines.push_back("  " + listed(reduct));
  return others;
}

void append_cuts(const Json& result, Document& document) {
  const auto reduct = result.at("features").get<std::set<std::string>>();
  Grid grid{.title = "Cuts in the reduct's numeric columns (--categorical takes a column as it is)",
            .header = {"feature", "cuts"}};
  std::vector<std::string> uncut;
  for (const Json& column : result.at("cuts")) {
    const std::string name = column.at("feature");
    std::vector<std::string> cuts;
    for (const double cut : column.at("cuts")) cuts.push_back(fmt::format("{:.12g}", cut));
    if (reduct.contains(name)) {
      grid.rows.push_back({name, cuts.empty() ? "none" : listed(cuts, most_cuts_shown)});
    } else if (cuts.empty()) {
      uncut.push_back(name);
    }
  }
  if (!grid.rows.empty()) document.emplace_back(grid);
  if (!uncut.empty()) {
    document.emplace_back(Paragraph{{"No cut was worth making in " + listed(uncut, 10) + "."}});
  }
}

Json reduce_json(const Reduction& reduction, const ReduceOptions& options) {
  Json result{{"algorithm", name_of(options.algorithm)},
              {"metric", name_of(reduction.assessment.metric)},
              {"features", reduction.features},
              {"feature_count", reduction.feature_count},
              {"core", reduction.core},
              {"dependency", reduction.dependency},
              {"full_dependency", reduction.full_dependency},
              {"positive_rows", reduction.positive_rows},
              {"proof", options.prove},
              {"proven_minimal", reduction.proven_minimal()},
              {"lower_bound", reduction.lower_bound},
              {"found_by", name_of(reduction.found_by)},
              {"swarm_size", reduction.swarm_size},
              {"swarm_dependency", reduction.swarm_dependency},
              {"other_reducts", reduction.other_reducts},
              {"id_like", reduction.id_like},
              {"cuts", Json::array()},
              {"cost", reduction.svm ? Json(reduction.svm->cost) : Json()},
              {"gamma", reduction.svm ? or_null(reduction.svm->gamma) : Json()}};
  for (const auto& [feature, cuts] : reduction.cuts) {
    result["cuts"].push_back({{"feature", feature}, {"cuts", cuts}});
  }
  add_assessment(reduction.assessment, result);
  for (std::size_t i = 0; i < reduction.swarm_sizes.size(); ++i) {
    result["runs"][i]["swarm_size"] = reduction.swarm_sizes[i];
  }
  return result;
}

Document describe_reduce(const Json& result) {
  Document document{describe_held_out(result), result.at("features").empty()
                                                   ? describe_empty_reduct(result)
                                                   : describe_reduct(result)};
  if (!result.at("other_reducts").empty()) document.emplace_back(describe_other_reducts(result));
  append_cuts(result, document);
  append_held_out_plots(result, document);
  append_assessment(result, "features", document);
  return document;
}

class ReduceJob final : public Job {
 public:
  void declare(Options& options) override {
    options.section("Search");
    options.choice("--algorithm", reduce_.algorithm, "A swarm, or the greedy baseline");
    options.number("--particles", reduce_.particles, {1, 100'000}, "The swarm's size");
    options.number("--evaluations", reduce_.evaluations, {1, 1e9},
                   "Proposals for each search, repeats included; auto is up to 12,000");
    options.flag("--plain", reduce_.plain, "As published: no restarts, sparse start or shortlist");
    options.flag("--no-early-stop", reduce_.early_stop, "Go on even at the lower bound");
    options.flag("--no-proof", reduce_.prove, "Give the algorithm's own answer, repaired");
    options.number("--proof-work", reduce_.proof_work, {1, 1e12},
                   "Millions of steps for the exact search; 1000 take about a second");
    declare_scoring(options, reduce_.scoring);
    options.number("--tune-evaluations", reduce_.tuning.evaluations, {1, 1e9},
                   "Proposals of C and gamma for each SVM; 1 keeps --cost and --gamma");
  }

  // Sizes are then the algorithms' own, since repair and proof would bring them all to the same
  // one.
  void declare_compared(Options& options) override {
    declare(options);
    options.take("--no-proof");
    options.take("--proof-work");
    reduce_.prove = false;
    is_compared_ = true;
  }

  std::vector<std::string> columns_set_aside() const override {
    return columns_of(reduce_.scoring);
  }

  Outcome run(const Inputs& inputs, const Runtime& runtime) override {
    reduce_.validation = inputs.validation;
    reduce_.tune_answer = inputs.wants_model;
    Reduction reduction = reduce(inputs.table(), reduce_, runtime);
    for (std::size_t i = 0; is_compared_ && i < reduction.swarm_sizes.size(); ++i) {
      reduction.assessment.runs[i].size = reduction.swarm_sizes[i];
    }
    return {.result = reduce_json(reduction, reduce_),
            .assessment = reduction.assessment,
            .final_fit = FinalFit{reduction.features, reduction.svm.value_or(reduce_.scoring.svm)}};
  }

 private:
  ReduceOptions reduce_;
  bool is_compared_ = false;
};

}  // namespace

JobKind reduce_job() {
  return {.help = {"reduce", "Find the fewest features that tell the classes apart",
                   "data/zoo.csv --categorical all --seed 1"},
          .title = "Reduct",
          .describe = describe_reduce,
          .make = make_job<ReduceJob>,
          .add_problems = add_reduce_problems,
          .learning = Learning{.model = "a tuned SVM on the reduct",
                               .unit = "features",
                               .chooses_columns = true,
                               .algorithms = {"cqpso", "qpso", "pso", "greedy"}}};
}

}  // namespace swarmsift
