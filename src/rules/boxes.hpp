#pragma once

#include <cstddef>
#include <vector>

#include "rules/learnt.hpp"
#include "rules/problems.hpp"
#include "swarmsift/optimizer.hpp"
#include "swarmsift/runtime.hpp"

namespace swarmsift::rules {

/// The search for one rule as the papers have it: a particle holds a lower and an upper bound for
/// each feature.
struct BoxOptions {
  Optimizer optimizer = Optimizer::qpso;
  std::size_t particles = 0;
  std::size_t evaluations = 0;
  /// Fitness is (1 − w)·accuracy + w·precision, for the class against the rest.
  double precision_weight = 0.0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, optimizer, particles, evaluations, precision_weight);
  }
};

struct FoundBox {
  /// None if time was up before any box was scored.
  std::vector<Condition> conditions;
  std::size_t evaluations = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, conditions, evaluations);
  }
};

/// The sample must have a row of the class.
FoundBox find_box(const Sample& sample, std::uint32_t label, const BoxOptions& options,
                  const Runtime& runtime);

void add_box_problems(Problems& problems);

}  // namespace swarmsift::rules
