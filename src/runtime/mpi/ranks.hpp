#pragma once

#include <functional>

#include "swarmsift/launch.hpp"

namespace swarmsift {

/// Starts MPI, runs `job` on rank 0 and serves it on the others, and ends MPI. `job` must not
/// throw. If a rank is lost the process ends here, with the job's status.
int run_on_ranks(const Problems& problems, const std::function<int(Cluster*)>& job);

}  // namespace swarmsift
