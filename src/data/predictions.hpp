#pragma once

#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// What a model says of some rows. Each list is empty or covers them all.
struct Predictions {
  Labels labels;
  /// Only from cross-validation: how far each row's own class is ahead of its closest rival.
  std::vector<float> margins;
  /// In regression, in place of all else.
  std::vector<double> values;
  /// Row by row, one for each class: roughly its log-probability, plus a constant for the row.
  std::vector<float> scores;
  /// In the same layout, once the scores are calibrated.
  std::vector<double> probabilities;

  /// Each row's label is the first class of its highest score.
  static Predictions of_scores(std::vector<float> scores, std::size_t class_count);

  std::size_t size() const { return labels.size() + values.size(); }
  /// The number of scores in a row.
  std::size_t width() const { return labels.empty() ? 0 : scores.size() / labels.size(); }
  Predictions at(const Rows& positions) const;
  void append(const Predictions& more);

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, labels, margins, values, scores);
  }
};

}  // namespace swarmsift
