#include "core/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace swarmsift {
namespace {

// Limits nest, so the lowest one between the group and the root of its hierarchy holds.
std::size_t lowest_cgroup_limit(const std::filesystem::path& mount, std::filesystem::path group,
                                const char* file, std::size_t lowest) {
  for (group = group.relative_path();; group = group.parent_path()) {
    std::size_t limit = 0;
    if (std::ifstream(mount / group / file) >> limit) lowest = std::min(lowest, limit);
    if (group.empty()) return lowest;
  }
}

}  // namespace

std::vector<int> allowed_cores() {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) != 0) return {0};
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &mask)) cores.push_back(core);
  }
  return cores;
}

std::size_t memory_limit() {
  auto limit = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
    if (line.starts_with("0::")) {
      limit = lowest_cgroup_limit("/sys/fs/cgroup", group, "memory.max", limit);
    } else if (line.find(":memory:") != std::string::npos) {
      limit = lowest_cgroup_limit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes", limit);
    }
  }
  return limit;
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace swarmsift
