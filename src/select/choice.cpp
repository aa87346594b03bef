#include "select/choice.hpp"

#include "select/baselines.hpp"

namespace swarmsift {

Choice choose_features(const Sample& training, const SubsetSpace& space,
                       const SelectOptions& options, const Runtime& runtime) {
  return choose_by_baseline(training, space, options, runtime);
}

}  // namespace swarmsift
