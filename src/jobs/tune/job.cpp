
#include "jobs/job.hpp"

#include <fmt/core.h>

#include <cmath>

#include "jobs/assessment_report.hpp"
#include "jobs/common_options.hpp"
#include "swarmsift/tune.hpp"

namespace swarmsift {
namespace {

std::string describe_tuning_gain(const Json& held_out) {
  const ScoreFormat format(held_out);
  const Json& interval = held_out.at("tuning_gain_interval");
  return fmt::format("Untuned: {}. Tuning {} ({}).", format.text(held_out.at("untuned_score")),
                     number_in(interval.at(0)) > 0   ? "helped"
                     : number_in(interval.at(1)) < 0 ? "did harm"
                                                     : "did not help or hurt measurably",
                     format.change(held_out.at("tuning_gain"), interval));
}

Paragraph describe_parameters(const Json& result) {
  const ScoreFormat format(result);
  if (std::isnan(number_in(result.at("cv_score")))) {
    return {{"There was no time to score any parameters, so these are untuned: " +
             estimator_arguments(result)}};
  }
  const Json& untuned = result.at("untuned_cv_score");
  const std::string rows =
      result.at("search_rows") == result.at("rows")
          ? counted(result.at("rows"), "row")
          : fmt::format("a sample of {} from {}", counted(result.at("search_rows"), "row"),
                        counted(result.at("rows"), "row"));
  return {{fmt::format("Tuned for {}: {}", counted(result.at("features").size(), "feature"),
                       estimator_arguments(result)),
           fmt::format("Cross-validated {} on {}: {}{}.", format.words(), rows,
                       format.text(result.at("cv_score")),
                       untuned.is_null() ? "" : ", from " + format.text(untuned) + " untuned"),
           "That is " + format.flattery() + " for new rows, since the search saw these."}};
}

Json tune_json(const Tuning& tuning) {
  Json result{{"metric", name_of(tuning.assessment.metric)},
              {"features", tuning.features},
              {"kernel", name_of(tuning.svm.kernel)},
              {"cv_score", tuning.cv_score},
              {"untuned_cv_score", or_null(tuning.untuned_cv_score)},
              {"search_rows", tuning.search_rows}};
  add_settings(tuning.estimator, tuning.svm, result);
  add_assessment(tuning.assessment, result, {"untuned_score", "tuning_gain"});
  return result;
}

Document describe_tune(const Json& result) {
  Paragraph lead = describe_held_out(result);
  const Json& held_out = result.at("held_out");
  if (!held_out.is_null()) lead.lines.push_back(describe_tuning_gain(held_out));
  Document document{lead, describe_parameters(result)};
  append_held_out_plots(result, document);
  append_assessment(result, "features", document);
  return document;
}

class TuneJob final : public Job {
 public:
  void declare(Options& options) override {
    options.section("Search");
    options.list("--features", tune_.features, "The features to tune for; without it, all");
    options.number("--particles", tune_.budget.particles, {1, 100'000}, "The swarm's size");
    options.number("--evaluations", tune_.budget.evaluations, {1, 1e9},
                   "Proposals for each search, repeats included");
    declare_scoring(options, tune_.scoring);
    declare_estimator(options, tune_.scoring.estimator);
  }

  std::vector<std::string> columns_set_aside() const override { return columns_of(tune_.scoring); }

  Outcome run(const Inputs& inputs, const Runtime& runtime) override {
    tune_.validation = inputs.validation;
    const Tuning tuning = tune(inputs.table(), tune_, runtime);
    return {.result = tune_json(tuning),
            .assessment = tuning.assessment,
            .final_fit = FinalFit{tuning.features, tuning.svm, tuning.estimator}};
  }

 private:
  TuneOptions tune_;
};

}  // namespace

JobKind tune_job() {
  return {.help = {"tune", "Tune an SVM's C and gamma, or another estimator, by QPSO",
                   "data/vehicle.csv --seed 1"},
          .title = "Tuning",
          .describe = describe_tune,
          .make = make_job<TuneJob>,
          .learning = Learning{.model = "the tuned estimator", .unit = "features"},
          .regresses = true};
}

}  // namespace swarmsift
