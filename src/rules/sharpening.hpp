#pragma once

#include "rules/covering.hpp"

namespace swarmsift::rules {

/// Where classes truly are boxes, noise rounds their corners and a list spends conditions on the
/// rounding. So simpler lists are tried on the exact rows alone. One replaces the draft only if it
/// is far better, since otherwise it has merely fitted those rows more closely. `penalty` counts
/// exact positions, and `covering` the skimmed ones among them.
void sharpen(Draft& draft, const TrainingSet& set, CoveringOptions covering, double penalty,
             const Finder& finder, Random& random);

}  // namespace swarmsift::rules
