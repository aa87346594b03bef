#pragma once

#include <vector>

#include "swarmsift/select.hpp"

namespace swarmsift {

/// The features that any of the records chose, most frequent first and then in column order.
std::vector<FeatureFrequency> feature_frequencies(const Table& table,
                                                  const std::vector<RunRecord>& records);

/// Nogueira, Sechidis and Brown (2018): 1 − mean(s²) / (q(1 − q)), where s² is the unbiased
/// variance of a feature's being chosen and q the mean share of features chosen.
double stability_index(const std::vector<FeatureFrequency>& frequencies, std::size_t features,
                       std::size_t records);

}  // namespace swarmsift
