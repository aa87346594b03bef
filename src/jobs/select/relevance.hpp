#pragma once

#include <vector>

#include "swarmsift/allowance.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

/// For each of the features, the evidence that it bears on the label, in standard deviations above
/// chance. It is the highest of three tests, none of which trains a classifier: the F-test, for a
/// feature on its own; ReliefF, for one that matters beside a few others; and a scan of pairs, for
/// two that matter only together among thousands.
std::vector<double> relevance(const View& sample, const Subset& features,
                              const Allowance& allowance);

}  // namespace swarmsift
