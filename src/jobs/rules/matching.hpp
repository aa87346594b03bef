#pragma once

#include <cstddef>
#include <vector>

#include "swarmsift/rule_model.hpp"

namespace swarmsift::rules {

/// What one fit gives. Its conditions' features are positions in the table.
struct Learnt {
  std::vector<Rule> rules;
  std::uint32_t default_label = 0;
  std::size_t evaluations = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, rules, default_label, evaluations);
  }
};

// The conditions' features are positions in the table.

/// Those of the rows that meet every condition, in order.
Rows rows_meeting(const std::vector<Condition>& conditions, const Table& table, Rows rows);

/// For each of the sample's rows, the first rule that covers it, or the number of rules.
std::vector<std::uint32_t> deciding_rules(const std::vector<Rule>& rules, const View& sample);

Labels labels_of(const std::vector<Rule>& rules, std::uint32_t default_label,
                 std::vector<std::uint32_t> deciding);

}  // namespace swarmsift::rules
