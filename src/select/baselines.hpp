#pragma once

#include "select/choice.hpp"

namespace swarmsift {

/// `choose_features` for the published AP-PSO and the methods that its paper compares it with.
Choice choose_by_baseline(const Sample& training, const SubsetSpace& space,
                          const SelectOptions& options, const Runtime& runtime);

}  // namespace swarmsift
