#pragma once

#include <cstddef>

#include "jobs/fuzzy/coded_rows.hpp"
#include "swarmsift/allowance.hpp"

namespace swarmsift::fuzzy {

/// Where the default's certainty starts if it is to compete with the rules.
inline constexpr double rival_certainty = 0.15;

struct RuleCaps {
  std::size_t rules = 1;
  /// For each rule.
  std::size_t conditions = 1;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, rules, conditions);
  }
};

/// One round of turning the cells of a grid into a short base, by lowering the loss plus a price
/// for each literal. The first round merges and drops cells, which must obey the cap on conditions.
/// Later ones also add rules and exchange literals. Each ends by moving the ramps.
Draft prune(const CodedRows& rows, const Draft& draft, const RuleCaps& caps,
            const Allowance& allowance);

}  // namespace swarmsift::fuzzy
