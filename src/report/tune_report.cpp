#include "report/tune_report.hpp"

#include <fmt/core.h>

#include <cmath>

#include "report/assessment_plots.hpp"
#include "report/assessment_report.hpp"

namespace swarmsift {
namespace {

void rename_key(Json& object, const char* from, const char* to) {
  Json value = object.at(from);
  object.erase(from);
  object[to] = std::move(value);
}

std::string describe_tuning_gain(const Json& held_out) {
  const Json& interval = held_out.at("tuning_gain_interval");
  return fmt::format("Untuned: {}. Tuning {} ({}).", percent(held_out.at("untuned_score")),
                     number_in(interval.at(0)) > 0   ? "helped"
                     : number_in(interval.at(1)) < 0 ? "did harm"
                                                     : "did not help or hurt measurably",
                     change_words(held_out.at("tuning_gain"), interval));
}

Paragraph describe_parameters(const Json& result) {
  if (std::isnan(number_in(result.at("cv_score")))) {
    return {{"There was no time to score any parameters, so these are untuned: " +
             svm_arguments(result)}};
  }
  const Json& untuned = result.at("untuned_cv_score");
  const std::string rows =
      result.at("search_rows") == result.at("rows")
          ? counted(result.at("rows"), "row")
          : fmt::format("a sample of {} from {}", counted(result.at("search_rows"), "row"),
                        counted(result.at("rows"), "row"));
  return {{fmt::format("Tuned for {}: {}", counted(result.at("features").size(), "feature"),
                       svm_arguments(result)),
           fmt::format("Cross-validated {} on {}: {}{}.", metric_words(result.at("metric")), rows,
                       percent(result.at("cv_score")),
                       untuned.is_null() ? "" : ", from " + percent(untuned) + " untuned"),
           "That is too high for new rows, since the search saw these."}};
}

}  // namespace

Json tune_json(const Tuning& tuning, Metric metric) {
  Json result{{"metric", name_of(metric)},
              {"features", tuning.features},
              {"kernel", name_of(tuning.svm.kernel)},
              {"cost", tuning.svm.cost},
              {"gamma", or_null(tuning.svm.gamma)},
              {"cv_score", tuning.cv_score},
              {"untuned_cv_score", or_null(tuning.untuned_cv_score)},
              {"search_rows", tuning.search_rows}};
  add_assessment(tuning.assessment, result);
  for (Json& record : result["runs"]) rename_key(record, "all_features_score", "untuned_score");
  if (Json& held_out = result["held_out"]; !held_out.is_null()) {
    rename_key(held_out, "all_features_score", "untuned_score");
    rename_key(held_out, "gain", "tuning_gain");
    rename_key(held_out, "gain_interval", "tuning_gain_interval");
  }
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

std::string svm_arguments(const Json& result) {
  const Json& gamma = result.at("gamma");
  return fmt::format("--cost {}{}", number_in(result.at("cost")),
                     gamma.is_null() ? "" : fmt::format(" --gamma {}", number_in(gamma)));
}

}  // namespace swarmsift
