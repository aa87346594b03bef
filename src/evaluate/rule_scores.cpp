#include "evaluate/rule_scores.hpp"

#include <cmath>

#include "core/numbers.hpp"
#include "evaluate/calibration.hpp"
#include "evaluate/metrics.hpp"

namespace swarmsift {

// Each rule gets two more rows: one of its own class, and one shared as the table's are.
RuleScores rule_scores(const Labels& labels, const std::vector<std::uint32_t>& deciding,
                       const View& training) {
  if (!has_probabilities(training.table)) return {};
  const Target target(training);
  std::vector<double> shares = target.class_totals();
  const double total = target.total_weight();
  for (double& share : shares) share = (share + 0.5) / total;
  RuleScores scores(labels.size(), shares);
  for (std::size_t rule = 0; rule < scores.size(); ++rule) ++scores[rule][labels[rule]];
  for (std::size_t row = 0; row < target.size(); ++row)
    scores[deciding[row]][target.labels()[row]] += target.weight(row);
  for (std::vector<double>& counts : scores) {
    for (double& count : counts) count = with_digits(std::log(count), 4);
  }
  return scores;
}

Predictions predictions_by_rule(const Labels& labels, const RuleScores& scores,
                                const std::vector<std::uint32_t>& deciding) {
  Predictions said{items_at(labels, deciding)};
  if (scores.empty()) return said;
  said.scores.reserve(deciding.size() * scores[0].size());
  for (const std::uint32_t rule : deciding)
    said.scores.insert(said.scores.end(), scores[rule].begin(), scores[rule].end());
  return said;
}

double training_score(Metric metric, const Labels& labels, const RuleScores& scores,
                      const std::vector<std::uint32_t>& deciding, const View& training) {
  const bool needs_scores = definition_of(metric).needs_scores();
  Predictions said = predictions_by_rule(labels, needs_scores ? scores : RuleScores(), deciding);
  if (needs_scores) calibrate(said, {}, training.table.classes().size());
  return score_of(metric, Target(training), said);
}

}  // namespace swarmsift
