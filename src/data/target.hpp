#pragma once

#include <cstdint>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// What is to be predicted for some rows, classes or numbers, and what each row counts for.
class Target {
 public:
  Target() = default;
  Target(Labels labels, std::size_t class_count, std::vector<double> weights = {},
         std::uint32_t positive = 1);
  static Target of_values(std::vector<double> values, std::vector<double> weights = {});
  explicit Target(const View& view);

  std::size_t size() const { return labels_.size(); }
  bool is_numeric() const { return class_counts_.empty(); }
  /// Empty if every row counts once.
  const std::vector<double>& weights() const { return weights_; }
  double weight(std::size_t row) const { return weights_.empty() ? 1 : weights_[row]; }
  double total_weight() const;
  /// The weighted mean of a number for each row.
  double mean_of(const std::vector<double>& numbers) const;

  const std::vector<double>& values() const { return values_; }
  /// The values' weighted standard deviation.
  double deviation() const;

  /// All zero for numbers.
  const Labels& labels() const { return labels_; }
  std::size_t class_count() const { return class_counts_.size(); }
  /// The rows in each of the table's classes, and their summed weights. Some may have none.
  const std::vector<std::size_t>& class_counts() const { return class_counts_; }
  std::vector<double> class_totals() const;
  /// The number of classes that have rows.
  std::size_t present_classes() const;
  std::uint32_t majority_class() const;
  double majority_rate() const;
  std::uint32_t positive() const { return positive_; }

  /// The classes or, for numbers, their quartiles as classes. Splits keep the strata's shares.
  Target strata() const;
  /// The part for some of its rows, given by their positions in it.
  Target at(const Rows& positions) const;

 private:
  Labels labels_;
  std::vector<std::size_t> class_counts_;
  std::vector<double> values_;
  std::vector<double> weights_;
  std::uint32_t positive_ = 1;
};

}  // namespace swarmsift
