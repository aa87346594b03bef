#pragma once

#include "mpi/protocol.hpp"
#include "swarmsift/launch.hpp"

namespace swarmsift {

/// The life of every rank but 0: it evaluates what rank 0 sends until it is told to stop.
StopMessage serve(const Problems& problems);

}  // namespace swarmsift
