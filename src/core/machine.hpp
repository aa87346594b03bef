#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace swarmsift {

/// The cores in this process's affinity mask.
std::vector<int> allowed_cores();

/// The cores' worth of time, rounded up, that the cgroups of this process allow it and its
/// neighbours, or SIZE_MAX. `root` holds /proc and /sys.
std::size_t cpu_quota(const std::filesystem::path& root = "/");

/// The bytes that this process and its neighbours may use: the node's memory or, if lower, the
/// limit of any cgroup that it is in.
std::size_t memory_limit(const std::filesystem::path& root = "/");

/// Whether the vector loops can fuse a multiply and an add, which rounds once instead of twice.
bool has_fma();

/// How this machine rounds, in words. Machines for which they differ may give different scores.
std::string arithmetic();

/// Unset unless the variable starts with a whole number.
std::optional<std::size_t> count_in_environment(const char* variable);

std::string host_name();

using Seconds = std::chrono::duration<double>;

inline constexpr double never = std::numeric_limits<double>::infinity();

/// Seconds since some fixed moment.
inline double now() { return Seconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

}  // namespace swarmsift
