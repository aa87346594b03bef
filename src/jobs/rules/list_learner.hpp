#pragma once

#include <optional>

#include "jobs/rules/draft.hpp"
#include "jobs/rules/matching.hpp"

namespace swarmsift::rules {

struct ListOptions {
  SearchOptions search;
  Metric metric = Metric::accuracy;
  std::size_t max_rules = 0;
  std::optional<double> penalty;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, search, metric, max_rules, penalty);
  }
};

/// Covers the set, refines the list and settles its bounds. If the finder throws Stopped, it gives
/// the list so far.
Learnt learn_list(const View& sample, const TrainingSet& set, const ListOptions& options,
                  const Finder& finder, Random& random);

}  // namespace swarmsift::rules
