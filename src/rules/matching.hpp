#pragma once

#include <vector>

#include "swarmsift/rule_model.hpp"

namespace swarmsift::rules {

// The conditions' features are positions in the table.

/// Those of the rows that meet every condition, in order.
Rows rows_meeting(const std::vector<Condition>& conditions, const Table& table, Rows rows);

/// For each of the sample's rows, the first rule that covers it, or the number of rules.
std::vector<std::uint32_t> deciding_rules(const std::vector<Rule>& rules, const Sample& sample);

Labels labels_of(const std::vector<Rule>& rules, std::uint32_t default_label,
                 std::vector<std::uint32_t> deciding);

}  // namespace swarmsift::rules
