#include "runtime/topology.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/machine.hpp"

namespace swarmsift {
namespace {

// The cores that all the ranks on each host have together.
std::map<std::string, std::size_t> cores_by_host(const std::vector<Place>& places) {
  std::map<std::string, std::set<int>> allowed;
  std::map<std::string, std::size_t> cores;
  for (const Place& place : places) {
    allowed[place.host].insert(place.cores.begin(), place.cores.end());
    cores[place.host] = std::min(allowed[place.host].size(), place.cpu_quota);
  }
  return cores;
}

// Slurm need not confine a job to the cores that it grants, so its word counts too.
std::size_t default_threads(const std::vector<Place>& places) {
  const std::optional<std::size_t> for_task = count_in_environment("SLURM_CPUS_PER_TASK");
  const std::optional<std::size_t> on_node = count_in_environment("SLURM_CPUS_ON_NODE");
  // `mpirun -np 1` needs no MPI, but is the baseline for more ranks, and so counts as one of them.
  const bool is_ranks = places.size() > 1 || count_in_environment("OMPI_COMM_WORLD_SIZE");
  std::size_t threads =
      is_ranks ? for_task.value_or(1) : on_node.value_or(for_task.value_or(SIZE_MAX));
  std::map<std::string, std::size_t> ranks;
  for (const Place& place : places) ++ranks[place.host];
  const auto cores = cores_by_host(places);
  for (const Place& place : places) {
    threads = std::min({threads, place.cores.size(), cores.at(place.host) / ranks.at(place.host)});
  }
  return std::max<std::size_t>(threads, 1);
}

// Any rank may score any candidate, so the result would depend on which one was free.
void refuse_mixed_arithmetic(const std::vector<Place>& places) {
  const Place& first = places.front();
  for (std::size_t rank = 1; rank < places.size(); ++rank) {
    if (places[rank].arithmetic == first.arithmetic) continue;
    throw InputError(fmt::format(
        "rank {} on {} computes with {}, but rank 0 on {} with {}, so a seed would not give one "
        "result. Use nodes of one kind, or --schedule async.",
        rank, places[rank].host, places[rank].arithmetic, first.host, first.arithmetic));
  }
}

}  // namespace

Place Place::here() {
  return {host_name(), allowed_cores(), swarmsift::cpu_quota(), memory_limit(),
          swarmsift::arithmetic()};
}

Schedule schedule_of(const RuntimeOptions& options) {
  return options.schedule.value_or(options.seed || !options.checkpoint.empty() ? Schedule::ordered
                                                                               : Schedule::async);
}

Topology::Topology(std::vector<Place> all_places, const RuntimeOptions& options)
    : places(std::move(all_places)) {
  if (schedule_of(options) != Schedule::async) refuse_mixed_arithmetic(places);
  const std::size_t threads = options.threads.value_or(default_threads(places));
  if (threads == 0) throw InputError("--threads must be at least 1, not 0.");

  std::map<std::string, std::size_t> threads_on_host;
  for (const Place& place : places) threads_on_host[place.host] += threads;
  for (const Place& place : places) {
    thread_pools.push_back(
        {threads, options.memory.value_or(place.memory / 2) / threads_on_host[place.host]});
  }
  for (std::size_t thread = 0; thread < threads; ++thread) {
    for (std::size_t rank = 0; rank < places.size(); ++rank) {
      workers.push_back(
          {.rank = static_cast<int>(rank), .thread = thread, .host = places[rank].host});
    }
  }
}

bool Topology::oversubscribes(std::size_t count) const {
  // The workers are in the order of their ranks, so the first few belong to as many ranks.
  const auto ranks = static_cast<std::ptrdiff_t>(std::min(count, places.size()));
  const auto cores = cores_by_host({places.begin(), places.begin() + ranks});
  std::map<std::string, std::size_t> wanted;
  for (std::size_t worker = 0; worker < count; ++worker) ++wanted[workers[worker].host];
  return std::any_of(wanted.begin(), wanted.end(),
                     [&](const auto& host) { return host.second > cores.at(host.first); });
}

std::vector<int> Topology::worker_ranks() const {
  std::vector<int> ranks;
  ranks.reserve(workers.size());
  for (const WorkerUsage& worker : workers) ranks.push_back(worker.rank);
  return ranks;
}

}  // namespace swarmsift
