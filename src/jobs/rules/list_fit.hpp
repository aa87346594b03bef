#pragma once

#include <optional>

#include "jobs/rules/draft.hpp"
#include "jobs/rules/matching.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/runtime.hpp"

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

/// Whether a fit is long enough for its rule searches to be shared among the workers. A shorter
/// one is a single task. It follows from the sample and the options alone.
bool is_long_fit(const View& sample, const ListOptions& options);

/// Learns a list as one task. Throws Stopped if time is up first.
Learnt fit_as_task(const View& sample, const ListOptions& options, const Runtime& runtime);

/// The same list, learnt on this thread.
Learnt fit_here(const View& sample, const ListOptions& options, std::uint64_t seed,
                const Allowance& allowance = {});

/// Learns a list with each search for a rule as a task. When time is up it gives the list so far.
Learnt fit_by_rules(const View& sample, const ListOptions& options, const Runtime& runtime);

void add_list_problems(Problems& problems);

}  // namespace swarmsift::rules
