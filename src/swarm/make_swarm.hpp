#pragma once

#include <memory>

#include "swarm/continuous_swarm.hpp"

namespace swarmsift {

std::unique_ptr<ContinuousSwarm> make_swarm(Optimizer optimizer, Box box, SwarmOptions options,
                                            const Random& random);

}  // namespace swarmsift
