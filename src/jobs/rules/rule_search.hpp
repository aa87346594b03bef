#pragma once

#include <cstdint>
#include <optional>

#include "jobs/rules/scan.hpp"
#include "swarmsift/allowance.hpp"
#include "swarmsift/optimizer.hpp"

namespace swarmsift::rules {

struct SearchOptions {
  /// Unset: a rule grows from nothing.
  std::optional<Optimizer> optimizer;
  std::size_t particles = 0;
  std::size_t evaluations = 0;
  std::size_t max_conditions = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, optimizer, particles, evaluations, max_conditions);
  }
};

/// Asks for the best rule that tells two sets of rows apart.
struct Request {
  RowSet positives;
  RowSet negatives;
  Heuristic heuristic;
  /// The rule to improve, unless there is a seed.
  Clauses start;
  /// Look for a new rule, with a swarm that has this seed.
  std::optional<std::uint64_t> seed;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, positives, negatives, heuristic, start, seed);
  }
};

struct Found {
  Clauses clauses;
  /// Among all rows, not only those of the request.
  RowSet covered;
  std::size_t evaluations = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, clauses, covered, evaluations);
  }
};

/// No single condition that is added, swapped or dropped improves the rule that comes back.
Found find_rule(const Indexed& table, const Request& request, const SearchOptions& options,
                const Allowance& allowance);

}  // namespace swarmsift::rules
