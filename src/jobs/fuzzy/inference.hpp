#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "swarmsift/fuzzy.hpp"

namespace swarmsift::fuzzy {

/// Ishibuchi's certainty grade, (βc − (B − βc)/(M − 1))/B: `own` is βc, the rule's summed
/// membership in its class, `total` is B, that in all classes, and there are M classes.
double certainty_grade(double own, double total, std::size_t classes);

/// A model on some rows of a table. The model's rules may change meanwhile, but not its terms.
class Inference {
 public:
  /// `features` are the positions in the sample's table of the model's features.
  Inference(const FuzzyModel& model, const View& sample, const Subset& features);

  /// The product of a rule's memberships, for the row at a position in the sample.
  double membership(const FuzzyRule& rule, std::size_t row) const;
  /// For each row, the position of the rule that decides it, or the number of rules if none does.
  std::vector<std::uint32_t> deciding_rules() const;

 private:
  double membership(const FuzzyCondition& condition, std::size_t row) const;

  const FuzzyModel& model_;
  const Rows& rows_;
  std::vector<std::span<const double>> columns_;
};

Labels labels_of(const FuzzyModel& model, const std::vector<std::uint32_t>& deciding_rules);

}  // namespace swarmsift::fuzzy
