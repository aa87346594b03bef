#include "data/target.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/numbers.hpp"

namespace swarmsift {

Target::Target(Labels labels, std::size_t class_count, std::vector<double> weights,
               std::uint32_t positive)
    : labels_(std::move(labels)),
      class_counts_(class_count),
      weights_(std::move(weights)),
      positive_(positive) {
  for (const std::uint32_t label : labels_) ++class_counts_[label];
}

Target Target::of_values(std::vector<double> values, std::vector<double> weights) {
  Target target;
  target.labels_.resize(values.size());
  target.values_ = std::move(values);
  target.weights_ = std::move(weights);
  return target;
}

Target::Target(const View& view) {
  const Table& table = view.table;
  std::vector<double> weights;
  if (table.is_weighted()) {
    for (const std::uint32_t row : view.rows) weights.push_back(table.weight(row));
  }
  *this = table.task() == Task::regression
              ? of_values(items_at(table.data().values, view.rows), std::move(weights))
              : Target(view.labels(), table.classes().size(), std::move(weights),
                       table.positive_class());
}

double Target::total_weight() const {
  return weights_.empty() ? static_cast<double>(size())
                          : std::accumulate(weights_.begin(), weights_.end(), 0.0);
}

double Target::mean_of(const std::vector<double>& numbers) const {
  double sum = 0;
  for (std::size_t row = 0; row < size(); ++row) sum += weight(row) * numbers[row];
  return sum / total_weight();
}

double Target::deviation() const {
  if (std::ranges::adjacent_find(values_, std::not_equal_to<>()) == values_.end()) return 0;
  const double mean = mean_of(values_);
  std::vector<double> squares = values_;
  for (double& value : squares) value = (value - mean) * (value - mean);
  return std::sqrt(mean_of(squares));
}

std::vector<double> Target::class_totals() const {
  if (weights_.empty() || is_numeric()) return {class_counts_.begin(), class_counts_.end()};
  std::vector<double> totals(class_count());
  for (std::size_t row = 0; row < size(); ++row) totals[labels_[row]] += weights_[row];
  return totals;
}

std::size_t Target::present_classes() const {
  return class_counts_.size() - static_cast<std::size_t>(std::ranges::count(class_counts_, 0U));
}

std::uint32_t Target::majority_class() const {
  const std::vector<double> totals = class_totals();
  return static_cast<std::uint32_t>(std::ranges::max_element(totals) - totals.begin());
}

double Target::majority_rate() const {
  return is_numeric() ? missing_cell : std::ranges::max(class_totals()) / total_weight();
}

// Rows that tie with a quartile go above it, unless none would stay below.
Target Target::strata() const {
  if (!is_numeric()) return *this;
  constexpr std::size_t count = 4;
  std::vector<double> sorted = values_;
  std::ranges::sort(sorted);
  Labels strata(size());
  for (std::size_t edge = 1; edge < count && !sorted.empty(); ++edge) {
    const double value = sorted[edge * size() / count];
    const bool ties_go_up = value > sorted.front();
    for (std::size_t row = 0; row < size(); ++row)
      strata[row] += values_[row] > value || (ties_go_up && values_[row] == value) ? 1 : 0;
  }
  return {std::move(strata), count, weights_};
}

Target Target::at(const Rows& positions) const {
  if (is_numeric()) return of_values(items_at(values_, positions), items_at(weights_, positions));
  return {items_at(labels_, positions), class_count(), items_at(weights_, positions), positive_};
}

}  // namespace swarmsift
