#pragma once

#include <vector>

#include "jobs/fuzzy/coded_rows.hpp"
#include "swarmsift/fuzzy.hpp"

namespace swarmsift::fuzzy {

/// A model, and the positions of its features in the table that it was learnt from.
struct Finished {
  FuzzyModel model;
  Subset features;

  /// For each row, the position of the rule that decides it, or the number of rules if none does.
  std::vector<std::uint32_t> deciding_rules(const View& sample) const;
};

/// Names the draft's terms, and grades its rules on the evidence, which for a pruned draft is
/// tempered. Grades are rounded as they are printed, and a rule whose grade is 0 is dropped. Each
/// ramp keeps the middle share `overlap` of its span.
Finished finish(const Draft& draft, const Evidence& evidence, double overlap);

}  // namespace swarmsift::fuzzy
