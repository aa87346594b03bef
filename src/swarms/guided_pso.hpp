#pragma once

#include <vector>

#include "swarms/binary_pso.hpp"

namespace swarmsift {

struct MixedPosition {
  /// The more promising a bit, the earlier it stands.
  Bits bits;
  Point reals;
};

struct GuidedScore : SubsetScore {
  /// The gain over the first start that is left once noise is allowed for.
  double assured_gain = 0.0;
};

struct GuidedOptions {
  /// The numbers of bits that may be set.
  std::size_t fewest = 1;
  std::size_t most = SIZE_MAX;
  Box box;
  Flight flight;
  /// Where the first particles start. The others start near the first.
  std::vector<MixedPosition> starts;
  /// So many particles, from the first, search the reals, and the others the bits.
  std::size_t tuners = 0;
};

using GuidedSwarm = Population<MixedPosition, GuidedScore>;

/// AP-PSO from good starts, over bits and reals. Personal bests follow the workers' ε-dominance,
/// but the global best moves only for an assured gain. Each particle searches one half of the
/// position and takes the other from the global best, so that a gain has one cause.
std::unique_ptr<MoveRule<MixedPosition, GuidedScore>> guided_rule(GuidedOptions options,
                                                                  Random& random);

}  // namespace swarmsift
