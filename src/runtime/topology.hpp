#pragma once

#include <vector>

#include "runtime/cluster.hpp"
#include "swarmsift/runtime.hpp"

namespace swarmsift {

/// The one that is given, or else the default.
Schedule schedule_of(const RuntimeOptions& options);

/// Who works where, with how much memory.
struct Topology {
  /// Throws InputError if the schedule promises one result, but the places round differently.
  Topology(std::vector<Place> all_places, const RuntimeOptions& options);

  /// Whether the first `count` workers outnumber the cores on some host.
  bool oversubscribes(std::size_t count) const;
  std::vector<int> worker_ranks() const;
  std::size_t worker_at(int rank, std::size_t thread) const {
    return thread * places.size() + static_cast<std::size_t>(rank);
  }

  /// By rank.
  std::vector<Place> places;
  std::vector<ThreadPoolSize> thread_pools;
  /// Every rank's first thread, then every rank's second, and so on.
  std::vector<WorkerUsage> workers;
};

}  // namespace swarmsift
