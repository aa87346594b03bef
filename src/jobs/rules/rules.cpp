#include "swarmsift/rules.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <set>

#include "core/numbers.hpp"
#include "data/weights.hpp"
#include "evaluate/assess.hpp"
#include "evaluate/metrics.hpp"
#include "evaluate/outer_splits.hpp"
#include "evaluate/rule_scores.hpp"
#include "jobs/rules/list_fit.hpp"
#include "jobs/rules/matching.hpp"
#include "jobs/rules/plain.hpp"

namespace swarmsift {
namespace rules {
namespace {

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

void check_options(const RulesOptions& options) {
  if (options.max_rules == 0U || options.max_conditions == 0U || options.particles == 0U ||
      options.evaluations == 0U || !(options.penalty.value_or(0) >= 0)) {
    throw InputError(
        "the caps, the particles and the evaluations must be at least 1, and the penalty at least "
        "0.");
  }
  if (!options.plain) return;
  if (options.algorithm == RulesAlgorithm::greedy) {
    throw InputError("greedy has no published form. Drop --plain, or choose qpso, pso or seoa.");
  }
  if (options.max_rules || options.max_conditions || options.penalty) {
    throw InputError(
        "the published methods do not prune, so --max-rules, --max-conditions and --penalty do "
        "not go with --plain. Drop one or the other.");
  }
}

ListOptions list_options(const RulesOptions& options) {
  const std::size_t particles = options.particles.value_or(6);
  return {.search = {.optimizer = namesake<Optimizer>(options.algorithm),
                     .particles = particles,
                     .evaluations = options.evaluations.value_or(4 * particles),
                     .max_conditions = options.max_conditions.value_or(no_limit)},
          .metric = options.metric,
          .max_rules = options.max_rules.value_or(no_limit),
          .penalty = options.penalty};
}

// Counts each rule's rows, after dropping the rules that decide none.
std::vector<Coverage> measure(Learnt& learnt, const View& sample, bool keep_idle,
                              std::vector<std::uint32_t>& deciding) {
  std::vector<Coverage> coverage(learnt.rules.size() + 1);
  deciding = deciding_rules(learnt.rules, sample);
  const Labels predicted = labels_of(learnt.rules, learnt.default_label, deciding);
  for (std::size_t i = 0; i < deciding.size(); ++i) {
    const std::uint32_t truth = sample.table.labels()[sample.rows[i]];
    ++coverage[deciding[i]].rows;
    coverage[deciding[i]].correct += predicted[i] == truth ? 1 : 0;
  }
  for (auto position = static_cast<std::ptrdiff_t>(learnt.rules.size()); position-- > 0;) {
    if (keep_idle || coverage[position].rows > 0) continue;
    coverage.erase(coverage.begin() + position);
    learnt.rules.erase(learnt.rules.begin() + position);
    for (std::uint32_t& rule : deciding) rule -= rule > position ? 1 : 0;
  }
  return coverage;
}

Subset features_in(const std::vector<Rule>& list) {
  std::set<std::uint32_t> used;
  for (const Rule& rule : list) {
    for (const Condition& condition : rule.conditions) used.insert(condition.feature);
  }
  return {used.begin(), used.end()};
}

RuleModel model_of(const Learnt& learnt, const Table& table) {
  const Subset used = features_in(learnt.rules);
  RuleModel model{schema_of(table, used), learnt.rules, learnt.default_label};
  for (Rule& rule : model.rules) {
    for (Condition& condition : rule.conditions) {
      condition.feature = static_cast<std::uint32_t>(
          std::lower_bound(used.begin(), used.end(), condition.feature) - used.begin());
    }
  }
  return model;
}

class Job {
 public:
  explicit Job(const RulesOptions& options) : options_(options) {}

  RulesResult run(const Table& table, const Runtime& runtime) {
    const Assessed assessed = assess(table, std::bind_front(&Job::fit, this), options_.validation,
                                     options_.metric, options_.group, runtime);
    auto result = std::any_cast<RulesResult>(assessed.answer.detail);
    result.assessment = assessed.assessment;
    result.model.calibration = result.assessment.calibration;
    result.evaluations = evaluations_;
    // Sorted, so that the sum does not depend on which fit ended first.
    std::sort(per_rule_.begin(), per_rule_.end());
    if (options_.plain && result.assessment.held_out) result.per_rule_accuracy = mean_of(per_rule_);
    return result;
  }

 private:
  Fit fit(const View& training, const Runtime& runtime, bool is_answer) {
    Learnt learnt = learn(repeated_rows(training), runtime, is_answer);
    evaluations_ += learnt.evaluations;
    // A fit that had no time for a single rule tells nothing about the method.
    if (!is_answer && learnt.rules.empty() && runtime.must_stop()) throw Stopped();
    std::vector<std::uint32_t> deciding;
    std::vector<Coverage> coverage = measure(learnt, training, options_.plain, deciding);
    RuleModel model = model_of(learnt, training.table);
    const Labels labels = rule_labels(model);
    model.class_scores = rule_scores(labels, deciding, training);
    const auto predict = [labels, list = learnt.rules, scores = model.class_scores](
                             const View& rows, const Runtime& /*pool*/) {
      return TestPredictions{predictions_by_rule(labels, scores, deciding_rules(list, rows))};
    };
    Fit fit{.training_score =
                training_score(options_.metric, labels, model.class_scores, deciding, training),
            .features = features_in(learnt.rules),
            .predict =
                [this, predict, list = learnt.rules](const View& rows, const Runtime& pool) {
                  if (options_.plain) add_per_rule_accuracy(list, rows);
                  return predict(rows, pool);
                },
            .predict_alone = predict};
    for (const Rule& rule : learnt.rules) fit.size += rule.conditions.size();
    fit.detail = RulesResult{.model = std::move(model),
                             .coverage = std::move(coverage),
                             .training_score = fit.training_score};
    return fit;
  }

  Learnt learn(const View& training, const Runtime& runtime, bool is_answer) {
    const ListOptions list = list_options(options_);
    if (options_.plain)
      return learn_plain(training, list.search.optimizer.value(), options_, runtime, is_answer);
    // Whole fits keep the workers busier than their searches would, since the steps between the
    // searches all run on rank 0, and they take memory only once begun. Both ways give one list.
    const bool has_spare_workers =
        runtime.worker_count() > 3 && !has_many_fits(training.table, options_.validation);
    if (is_long_fit(training, list) && (is_answer || has_spare_workers)) {
      return fit_by_rules(training, list, runtime);
    }
    try {
      return fit_as_task(training, list, runtime);
    } catch (const Stopped&) {
      if (!is_answer) throw;
      // It is so short that the job can still afford its answer.
      return fit_here(training, list, runtime.seed());
    }
  }

  void add_per_rule_accuracy(const std::vector<Rule>& list, const View& rows) {
    const double accuracy = per_rule_accuracy(list, rows);
    const std::lock_guard lock(mutex_);
    per_rule_.push_back(accuracy);
  }

  const RulesOptions& options_;
  std::atomic<std::size_t> evaluations_ = 0;
  std::mutex mutex_;
  std::vector<double> per_rule_;
};

}  // namespace
}  // namespace rules

RulesResult learn_rules(const Table& table, const RulesOptions& given, const Runtime& runtime) {
  RulesOptions options = given;
  options.metric = settle_class_metric("rules", table, options.metric, runtime);
  rules::check_options(options);
  return rules::Job(options).run(table, runtime);
}

}  // namespace swarmsift
