#pragma once

#include "swarmsift/reduce.hpp"
#include "validate/assess.hpp"

namespace swarmsift {

/// The paper's check: what a QPSO-tuned SVM on the reduct says of the test rows, and one tuned on
/// all attributes. An empty reduct names the most frequent class.
Predictions check_reduct(const Sample& training, const Sample& test, const Subset& reduct,
                         const ReduceOptions& options, const Runtime& runtime);

}  // namespace swarmsift
