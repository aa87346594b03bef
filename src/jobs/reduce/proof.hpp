#pragma once

#include <cstdint>
#include <vector>

#include "jobs/reduce/decision_table.hpp"

namespace swarmsift {

/// The most reducts of one size that are kept.
inline constexpr std::size_t most_reducts = 10;

struct Proof {
  /// No reduct is smaller.
  std::size_t lower_bound = 0;
  /// Some reducts of that size, if the search got so far.
  std::vector<Subset> reducts;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, lower_bound, reducts);
  }
};

/// Rules out one size after another, from the core's up, until it finds a reduct or has done `work`
/// steps of about a nanosecond each. `known_size` is the size of some reduct.
///
/// Two objects with different decisions differ in some set of attributes, and a subset suffices
/// exactly if it meets every such discernibility set (Skowron and Rauszer, 1992). There is one for
/// each pair, so the branch and bound starts with none. When a subset meets all that it knows, the
/// table either confirms the subset or yields a few more sets.
Proof prove(const DecisionTable& table, const Subset& core, std::size_t known_size,
            std::uint64_t work, const Allowance& allowance = {});

}  // namespace swarmsift
