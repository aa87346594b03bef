#include "swarmsift/fuzzy.hpp"

#include <algorithm>

#include "data/weights.hpp"
#include "evaluate/assess.hpp"
#include "evaluate/metrics.hpp"
#include "evaluate/rule_scores.hpp"
#include "jobs/fuzzy/fit.hpp"
#include "jobs/fuzzy/inference.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

void check_options(const FuzzyOptions& options) {
  for (const auto& count :
       {options.max_rules, options.max_conditions, options.particles, options.evaluations}) {
    if (count == 0U)
      throw InputError("there must be at least one rule, condition, particle and evaluation.");
  }
  if (options.max_terms && (*options.max_terms < 2 || *options.max_terms > most_fuzzy_terms)) {
    throw InputError("a feature must be allowed from 2 to 7 terms.");
  }
  if (options.overlap && !options.plain) {
    throw InputError(
        "--overlap is for --plain, since pruning fits each ramp's width. Drop it, or add --plain.");
  }
  if (options.overlap && !(*options.overlap >= 0.01 && *options.overlap <= 1)) {
    throw InputError("the overlap must be from 0.01 to 1.");
  }
  if (!(options.feature_weight >= 0 && options.rule_weight >= 0)) {
    throw InputError("the weights of features and rules must be at least 0.");
  }
}

FuzzyResult result_of(const fuzzy::Finished& finished, const View& training,
                      const FuzzyOptions& options) {
  const std::vector<std::uint32_t> deciding = finished.deciding_rules(training);
  const Labels predicted = fuzzy::labels_of(finished.model, deciding);
  const Labels truth = training.labels();
  FuzzyResult result{.model = finished.model,
                     .coverage = std::vector<Coverage>(finished.model.rules.size() + 1),
                     .search_rows = std::min(truth.size(), fuzzy::most_search_rows(options))};
  const Labels labels = rule_labels(result.model);
  result.model.class_scores = rule_scores(labels, deciding, training);
  result.training_score =
      training_score(options.metric, labels, result.model.class_scores, deciding, training);
  for (std::size_t row = 0; row < truth.size(); ++row) {
    Coverage& coverage = result.coverage[deciding[row]];
    ++coverage.rows;
    if (predicted[row] == truth[row]) ++coverage.correct;
  }
  return result;
}

}  // namespace

FuzzyResult learn_fuzzy_rules(const Table& table, const FuzzyOptions& given,
                              const Runtime& runtime) {
  FuzzyOptions options = given;
  options.metric = settle_class_metric("fuzzy", table, options.metric, runtime);
  check_options(options);
  const Learner learn = [&](const View& training, const Runtime& step, bool /*is_answer*/) {
    const fuzzy::Finished finished = fuzzy::fit(repeated_rows(training), options, step);
    const FuzzyResult result = result_of(finished, training, options);
    return Fit{.training_score = result.training_score,
               .size = finished.model.rules.size(),
               .features = finished.features,
               .predict =
                   [finished, scores = result.model.class_scores](const View& test,
                                                                  const Runtime& /*pool*/) {
                     return TestPredictions{predictions_by_rule(rule_labels(finished.model), scores,
                                                                finished.deciding_rules(test))};
                   },
               .detail = result};
  };
  const Assessed assessed =
      assess(table, learn, options.validation, options.metric, options.group, runtime);
  auto answer = std::any_cast<FuzzyResult>(assessed.answer.detail);
  answer.assessment = assessed.assessment;
  answer.model.calibration = answer.assessment.calibration;
  return answer;
}

}  // namespace swarmsift
