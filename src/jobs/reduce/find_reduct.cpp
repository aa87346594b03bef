#include "jobs/reduce/find_reduct.hpp"

#include <algorithm>

namespace swarmsift {
namespace {

constexpr std::size_t iterations_per_flight = 40;
constexpr std::size_t usual_evaluations = 12'000;
constexpr std::size_t fewest_evaluations = 600;
/// Words that a default swarm may read in all. On a large table this is what limits it.
constexpr std::size_t swarm_work = 2'000'000'000;
constexpr std::size_t swaps_per_round = 8;
constexpr std::size_t attributes_swapped = 3;

/// Of reducts of one size, the first to be offered stays the answer.
void offer(FoundReducts& found, const Subset& reduct, FoundBy step) {
  std::vector<Subset>& reducts = found.reducts;
  if (reducts.empty() || reduct.size() < reducts.front().size()) {
    reducts = {reduct};
    found.found_by = step;
  } else if (reduct.size() == reducts.front().size() && reducts.size() < most_reducts &&
             std::ranges::find(reducts, reduct) == reducts.end()) {
    reducts.push_back(reduct);
  }
}

/// Whether some reduct is known to have the size of the lower bound.
bool settles(const Proof& proof, const GreedyReduct& baseline) {
  return !proof.reducts.empty() || proof.lower_bound == baseline.reduct.size();
}

std::size_t affordable_evaluations(const DecisionTable& table, std::size_t work) {
  constexpr std::size_t work_per_move = 20;
  return work / (table.object_count() * table.width() + work_per_move * table.attribute_count());
}

std::size_t default_evaluations(const DecisionTable& table) {
  return std::clamp(affordable_evaluations(table, swarm_work), fewest_evaluations,
                    usual_evaluations);
}

ReductSearchOptions search_options(const DecisionTable& table, const GreedyReduct& baseline,
                                   const Proof& proof, const ReduceOptions& options) {
  ReductSearchOptions search{
      .optimizer = namesake<Optimizer>(options.algorithm).value(),
      .particles = options.particles,
      .evaluations = options.evaluations.value_or(default_evaluations(table)),
      .flight = options.plain ? SIZE_MAX : options.particles * iterations_per_flight,
      .core = baseline.core,
      .full_positive_rows = table.positive_rows()};
  std::ranges::set_difference(options.plain ? table.all_attributes() : baseline.shortlist,
                              baseline.core, std::back_inserter(search.others));
  if (!options.plain) {
    // Random particles are about as large as the greedy reduct, however wide the table is.
    const double share = static_cast<double>(baseline.reduct.size() - baseline.core.size()) /
                         static_cast<double>(search.others.size());
    search.threshold = 1 - std::min(share, 0.5);
  }
  if (!options.early_stop) return search;
  search.target_size = proof.lower_bound;
  if (options.prove && settles(proof, baseline) && !options.evaluations) {
    search.evaluations = std::clamp(affordable_evaluations(table, swarm_work / 100),
                                    options.particles, options.particles * iterations_per_flight);
  }
  return search;
}

/// Offers nothing if time runs out before the repair ends.
void fly_and_repair(const DecisionTable& table, const ReductSearchOptions& options,
                    const Runtime& runtime, FoundReducts& found) {
  ReductSearch search(options, runtime.random("swarm"));
  run_search(search, table, runtime.step("swarm", 0.3, 0.85));
  found.swarm_size = table.attribute_count();
  if (search.best().empty()) return;
  const RatedSubset& own = *search.best().begin();
  found.swarm_size = own.size;
  found.swarm_positive_rows = table.positive_rows() - own.lost_rows;

  std::vector<Subset> subsets;
  for (const RatedSubset& rated : search.best()) subsets.push_back(rated.attributes);
  // A subset that suffices and meets the lower bound is a reduct as it is.
  if (own.lost_rows == 0 && own.size == found.lower_bound) {
    offer(found, own.attributes, FoundBy::swarm);
    std::erase_if(subsets, [&](const Subset& subset) { return subset.size() != own.size; });
    subsets.erase(subsets.begin());
  }
  try {
    for (const Subset& reduct : open_repair(table, runtime.step("repair", 0.85, 1))(subsets)) {
      offer(found, reduct, reduct == own.attributes ? FoundBy::swarm : FoundBy::repair);
    }
  } catch (const Stopped&) {
    return;
  }
}

/// Walks from reduct to reduct: it swaps a few attributes for a random one, repairs the result,
/// and goes on from the smallest of a round unless that is larger. Like the proof, it does not
/// count against --evaluations.
void iterated_local_search(const DecisionTable& table, const GreedyReduct& baseline,
                           const Runtime& runtime, FoundReducts& found) {
  Random random = runtime.random("swaps");
  Subset current = found.reducts.front();
  if (current.size() <= found.lower_bound) return;
  const Repairer repair = open_repair(table, runtime);
  const std::size_t rounds = default_evaluations(table) / (swaps_per_round * current.size());
  for (std::size_t round = 0; round < rounds && current.size() > found.lower_bound; ++round) {
    std::vector<Subset> starts(swaps_per_round, current);
    for (Subset& start : starts) {
      random.shuffle(start);
      start.resize(start.size() - std::min(start.size(), attributes_swapped));
      const std::uint32_t fresh = baseline.shortlist[random.below(baseline.shortlist.size())];
      if (std::ranges::find(start, fresh) == start.end()) start.push_back(fresh);
      std::ranges::sort(start);
    }
    try {
      for (const Subset& reduct : repair(starts)) {
        offer(found, reduct, FoundBy::repair);
        if (reduct.size() <= current.size()) current = reduct;
      }
    } catch (const Stopped&) {
      return;
    }
  }
}

/// `baseline`'s core must not suffice.
Proof bound_size(const DecisionTable& table, const GreedyReduct& baseline,
                 const ReduceOptions& options, const Runtime& runtime) {
  Proof proof{.lower_bound = baseline.core.size() + 1};
  if (!options.prove) return proof;
  const Runtime step =
      runtime.step("proof", 0, options.algorithm == ReduceAlgorithm::greedy ? 1.0 : 0.3);
  const std::uint64_t work = options.proof_work * 1'000'000;
  try {
    // A task that runs out of time gives nothing, so a short attempt comes first.
    for (const std::uint64_t limit : {work / 32, work}) {
      Proof attempt = run_proof(table, baseline, limit, step);
      if (attempt.lower_bound >= proof.lower_bound) proof = std::move(attempt);
      if (settles(proof, baseline)) break;
    }
  } catch (const Stopped&) {
    return proof;
  }
  return proof;
}

}  // namespace

FoundReducts find_reduct(const DecisionTable& table, const GreedyReduct& baseline,
                         const ReduceOptions& options, const Runtime& runtime) {
  const bool is_greedy = options.algorithm == ReduceAlgorithm::greedy;
  FoundReducts found{.core = baseline.core,
                     .lower_bound = baseline.core.size(),
                     .swarm_size = is_greedy ? baseline.greedy_size : baseline.reduct.size(),
                     .swarm_positive_rows = table.positive_rows()};
  if (baseline.reduct == baseline.core) {
    offer(found, baseline.core, FoundBy::core);
    return found;
  }

  // The bound comes before the swarm, which can then stop on reaching it.
  const Runtime rest = runtime.step("search");
  const Proof proof = bound_size(table, baseline, options, rest);
  found.lower_bound = proof.lower_bound;
  if (!is_greedy)
    fly_and_repair(table, search_options(table, baseline, proof, options), rest, found);
  if (options.prove || found.reducts.empty()) {
    offer(found, baseline.reduct, FoundBy::greedy);
    for (const Subset& reduct : proof.reducts) offer(found, reduct, FoundBy::proof);
    // These two steps ran before the swarm, whichever reduct is the answer.
    if (found.reducts.front().size() == baseline.reduct.size()) {
      const bool was_pruned = is_greedy && baseline.reduct.size() < baseline.greedy_size;
      found.found_by = was_pruned ? FoundBy::repair : FoundBy::greedy;
    } else if (!proof.reducts.empty()) {
      found.found_by = FoundBy::proof;
    }
  }
  if (options.prove && !is_greedy && !options.plain) {
    iterated_local_search(table, baseline, rest.step("swaps", 1, 1), found);
  }
  return found;
}

}  // namespace swarmsift
