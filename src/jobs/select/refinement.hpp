#pragma once

#include <vector>

#include "evaluate/cross_validation.hpp"
#include "swarms/subset_search.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

inline bool is_cost_fixed(const SelectOptions& options) {
  return options.fixed_cost || options.scoring.svm.cost != SvmOptions().cost;
}

/// What the swarm made of its first start.
struct Refined {
  Bits bits;
  /// Factors on the estimator's own parameters, or none if those stay.
  Parameters factors;
  std::vector<Milestone> convergence;
};

/// Flies the swarm from these factors and the starts, which have a bit for each of the space's free
/// features, the most promising feature first. It leaves the first start only for a gain that
/// stands out from the rows' noise, and ends when there are no more. With no free feature, it only
/// tunes. If time runs out, it gives the best so far, or throws Stopped if the start has no score.
Refined refine(const std::vector<Bits>& starts, const Parameters& factors, const SubsetSpace& space,
               const Subsample& rows, const SelectOptions& options, double epsilon,
               const Runtime& runtime);

}  // namespace swarmsift
