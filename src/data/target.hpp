#pragma once

#include <cstdint>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// What is to be predicted for some rows.
class Target {
 public:
  Target() = default;
  Target(Labels labels, std::size_t class_count);
  explicit Target(const View& view) : Target(view.labels(), view.table.classes().size()) {}

  std::size_t size() const { return labels_.size(); }
  const Labels& labels() const { return labels_; }
  /// The rows in each of the table's classes. Some may have none.
  const std::vector<std::size_t>& class_counts() const { return class_counts_; }
  /// The number of classes that have rows.
  std::size_t present_classes() const;
  std::uint32_t majority_class() const;
  double majority_rate() const;

  /// Each row's stratum, and each stratum's rows. Splits and samples keep the strata's shares.
  const Labels& strata() const { return labels_; }
  const std::vector<std::size_t>& stratum_sizes() const { return class_counts_; }

  /// The part for some of its rows, given by their positions in it.
  Target at(const Rows& positions) const;

 private:
  Labels labels_;
  std::vector<std::size_t> class_counts_;
};

/// What a model says of some rows.
struct Predictions {
  Labels labels;
  /// Only from cross-validation: how far each row's own class is ahead of its closest rival.
  std::vector<float> margins;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, labels, margins);
  }
};

}  // namespace swarmsift
