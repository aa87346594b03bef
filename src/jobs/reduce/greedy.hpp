#pragma once

#include "jobs/reduce/decision_table.hpp"

namespace swarmsift {

/// QuickReduct (Chouchoulas and Shen, 2001): adds the attribute that raises the dependency most,
/// until the subset suffices. A tie goes to the one that leaves the fewest conflicting pairs.
Subset complete(const DecisionTable& table, Subset attributes, const Allowance& allowance = {});

/// The `count` attributes that would each leave the fewest conflicting pairs if added to `chosen`.
Subset most_discerning(const DecisionTable& table, const Subset& chosen, std::size_t count,
                       const Allowance& allowance = {});

/// Drops attributes from a subset that suffices until none can go, which makes it a reduct.
Subset prune(const DecisionTable& table, Subset attributes, const Allowance& allowance = {});

/// The attributes without which the whole table loses dependency. Every reduct holds them all, so
/// only those of `reduct` are tried.
Subset core_of(const DecisionTable& table, const Subset& reduct, const Allowance& allowance = {});

}  // namespace swarmsift
