#include "select/choice.hpp"

#include "select/baselines.hpp"
#include "select/consensus.hpp"

namespace swarmsift {

Choice choose_features(const Sample& training, const SubsetSpace& space,
                       const SelectOptions& options, const Runtime& runtime) {
  return options.algorithm == SelectAlgorithm::ap_pso
             ? choose_by_consensus(training, space, options, runtime)
             : choose_by_baseline(training, space, options, runtime);
}

}  // namespace swarmsift
