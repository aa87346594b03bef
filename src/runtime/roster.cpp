#include "runtime/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/machine.hpp"

namespace swarmsift {

Place Place::here() { return {host_name(), allowed_cores(), memory_limit()}; }

Roster::Roster(std::vector<Place> all_places, const RuntimeOptions& options)
    : places(std::move(all_places)) {
  const std::size_t threads =
      options.threads.value_or(options.cluster != nullptr ? 1 : places.front().cores.size());
  if (threads == 0) throw InputError("--threads must be at least 1, not 0.");

  std::map<std::string, std::size_t> threads_on_host;
  for (const Place& place : places) threads_on_host[place.host] += threads;
  for (const Place& place : places) {
    crews.push_back(
        {threads, options.memory.value_or(place.memory / 2) / threads_on_host[place.host]});
  }
  for (std::size_t thread = 0; thread < threads; ++thread) {
    for (std::size_t rank = 0; rank < places.size(); ++rank) {
      workers.push_back(
          {.rank = static_cast<int>(rank), .thread = thread, .host = places[rank].host});
    }
  }
}

bool Roster::oversubscribes(std::size_t count) const {
  std::map<std::string, std::set<int>> cores;
  std::map<std::string, std::size_t> wanted;
  for (std::size_t worker = 0; worker < count; ++worker) {
    const Place& place = places[static_cast<std::size_t>(workers[worker].rank)];
    cores[place.host].insert(place.cores.begin(), place.cores.end());
    ++wanted[place.host];
  }
  return std::any_of(wanted.begin(), wanted.end(),
                     [&](const auto& host) { return host.second > cores[host.first].size(); });
}

std::vector<int> Roster::worker_ranks() const {
  std::vector<int> ranks;
  ranks.reserve(workers.size());
  for (const WorkerUsage& worker : workers) ranks.push_back(worker.rank);
  return ranks;
}

}  // namespace swarmsift
