#include "jobs/fuzzy/inference.hpp"

#include <algorithm>

namespace swarmsift {

double Ramp::rise(double value) const {
  if (value <= from) return 0.0;
  if (value >= to) return 1.0;
  // Halves cannot overflow.
  return (value / 2 - from / 2) / (to / 2 - from / 2);
}

std::size_t FuzzyModel::condition_count() const {
  std::size_t count = 0;
  for (const FuzzyRule& rule : rules) count += rule.conditions.size();
  return count;
}

Explanation explain(const FuzzyModel& model, const Table& table) {
  const View all{conform(table, model.schema), table.all_rows()};
  return {rule_texts(model),
          fuzzy::Inference(model, all, all.table.all_features()).deciding_rules()};
}

Labels predict(const FuzzyModel& model, const Table& table) {
  return fuzzy::labels_of(model, explain(model, table).deciding);
}

namespace fuzzy {

double certainty_grade(double own, double total, std::size_t classes) {
  if (total <= 0) return 0.0;
  const auto others = static_cast<double>(std::max<std::size_t>(classes, 2) - 1);
  return (own - (total - own) / others) / total;
}

Inference::Inference(const FuzzyModel& model, const View& sample, const Subset& features)
    : model_(model), rows_(sample.rows) {
  for (const std::uint32_t feature : features) {
    columns_.emplace_back(sample.table.features()[feature].cells);
  }
}

double Inference::membership(const FuzzyCondition& condition, std::size_t row) const {
  const double cell = columns_[condition.feature][rows_[row]];
  const auto& [ramps, fill] = model_.partitions[condition.feature];
  if (ramps.empty()) {
    if (is_missing(cell)) return condition.or_missing ? 1.0 : 0.0;
    return std::ranges::binary_search(condition.terms, static_cast<std::uint32_t>(cell)) ? 1 : 0;
  }
  const double value = is_missing(cell) ? fill : cell;
  const std::size_t first = condition.terms.front();
  const std::size_t last = condition.terms.back();
  return (first == 0 ? 1.0 : ramps[first - 1].rise(value)) -
         (last == ramps.size() ? 0.0 : ramps[last].rise(value));
}

double Inference::membership(const FuzzyRule& rule, std::size_t row) const {
  double product = 1.0;
  for (const FuzzyCondition& condition : rule.conditions) {
    product *= membership(condition, row);
    if (product == 0) break;
  }
  return product;
}

std::vector<std::uint32_t> Inference::deciding_rules() const {
  const auto count = static_cast<std::uint32_t>(model_.rules.size());
  std::vector<std::uint32_t> deciding(rows_.size(), count);
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    double strongest = model_.default_certainty;
    for (std::uint32_t index = 0; index < count; ++index) {
      const FuzzyRule& rule = model_.rules[index];
      if (rule.certainty <= strongest) continue;
      const double strength = rule.certainty * membership(rule, row);
      if (strength <= strongest) continue;
      strongest = strength;
      deciding[row] = index;
    }
  }
  return deciding;
}

Labels labels_of(const FuzzyModel& model, const std::vector<std::uint32_t>& deciding_rules) {
  Labels labels;
  labels.reserve(deciding_rules.size());
  for (const std::uint32_t rule : deciding_rules) {
    labels.push_back(rule < model.rules.size() ? model.rules[rule].label : model.default_label);
  }
  return labels;
}

}  // namespace fuzzy
}  // namespace swarmsift
