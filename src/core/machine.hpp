#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace swarmsift {

/// The cores in this process's affinity mask.
std::vector<int> allowed_cores();

/// The bytes that this process and its neighbours may use: the node's memory or, if lower, the
/// limit of any cgroup that it is in.
std::size_t memory_limit();

std::string host_name();

}  // namespace swarmsift
