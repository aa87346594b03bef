#include "core/machine.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "core/hash.hpp"

namespace swarmsift {
namespace {

namespace fs = std::filesystem;

// Limits nest, so these are the folders of this process's cgroups and of all above them, in version
// 2 and in the controller's hierarchy of version 1.
std::vector<fs::path> cgroup_folders(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    fs::path mount = root / "sys/fs/cgroup";
    if (!controllers.empty()) {
      if (("," + controllers + ",").find("," + controller + ",") == std::string::npos) continue;
      mount /= controller;
    }
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      folders.push_back(mount / group);
      if (group.empty()) break;
    }
  }
  return folders;
}

// Each of these rounds a few arguments in a thousand otherwise in its versions with and without
// FMA.
std::uint64_t maths_library_hash() {
  std::vector<double> values;
  for (int i = 1; i <= 8192; ++i) {
    const double x = i / 1021.0;
    values.insert(values.end(), {std::exp(-x), std::log(x), std::pow(x, 0.7), std::cos(x)});
  }
  return hash_bytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)});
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

std::size_t cpu_quota(const fs::path& root) {
  std::size_t cores = SIZE_MAX;
  for (const fs::path& folder : cgroup_folders(root, "cpu")) {
    // No limit is "max" in version 2, and -1 in version 1.
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) {
      cores = std::min(cores, static_cast<std::size_t>(std::ceil(quota / period)));
    }
  }
  return cores;
}

std::size_t memory_limit(const fs::path& root) {
  auto lowest = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const fs::path& folder : cgroup_folders(root, "memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      std::size_t limit = 0;
      if (std::ifstream(folder / file) >> limit) lowest = std::min(lowest, limit);
    }
  }
  return lowest;
}

bool has_fma() {
#ifdef __x86_64__
  return __builtin_cpu_supports("fma") && __builtin_cpu_supports("avx2");
#else
  return true;
#endif
}

std::string arithmetic() {
  static const std::string words = fmt::format(
      "{} and maths library {:04x}", has_fma() ? "FMA" : "no FMA", maths_library_hash() & 0xffffU);
  return words;
}

std::optional<std::size_t> count_in_environment(const char* variable) {
  const char* text = std::getenv(variable);
  std::size_t count = 0;
  if (text == nullptr || std::from_chars(text, text + std::strlen(text), count).ec != std::errc()) {
    return std::nullopt;
  }
  return count;
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace swarmsift
