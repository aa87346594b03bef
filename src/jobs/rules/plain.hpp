#pragma once

#include <cstddef>
#include <vector>

#include "jobs/rules/matching.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/optimizer.hpp"
#include "swarmsift/rules.hpp"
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
  std::vector<Condition> conditions;
  std::size_t evaluations = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, conditions, evaluations);
  }
};

/// The sample must have a row of the class. Throws Stopped if time is up with no box to give.
FoundBox find_box(const View& sample, std::uint32_t label, const BoxOptions& options,
                  const Runtime& runtime);

/// A search on this thread, so brief that a job whose time is up can still afford it.
FoundBox sketch_box(const View& sample, std::uint32_t label, BoxOptions options,
                    std::uint64_t seed);

void add_box_problems(Problems& problems);

/// The published methods: one box for each class (Liu, Yin, Chen and He, 2009), or with SEOA as
/// many as cover the class (Wang). The most precise rule comes first. If time is up before
/// a class has a box, the job's answer makes do with a sketch, and other fits throw Stopped.
Learnt learn_plain(const View& sample, Optimizer optimizer, const RulesOptions& options,
                   const Runtime& runtime, bool is_answer);

/// The papers' measure: how often a class's rules, taken alone, tell rightly whether a row has the
/// class. It is the mean over the table's classes.
double per_rule_accuracy(const std::vector<Rule>& rules, const View& sample);

}  // namespace swarmsift::rules
