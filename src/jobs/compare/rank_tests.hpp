#pragma once

#include <vector>

#include "swarmsift/compare.hpp"

namespace swarmsift {

/// The two-sided p of Wilcoxon's signed-rank test. Zero differences are dropped and ties share
/// their ranks. It is exact up to 200 pairs, and uses the normal approximation above.
double wilcoxon_p(const std::vector<double>& a, const std::vector<double>& b);

/// Holm's step-down correction, in the given order.
std::vector<double> holm_corrected(const std::vector<double>& p);

/// Friedman's test with the correction for ties. Within each block the lowest value has rank 1.
Ranking friedman(const std::vector<std::vector<double>>& blocks);

}  // namespace swarmsift
