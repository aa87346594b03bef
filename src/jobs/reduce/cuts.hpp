#pragma once

#include <cstdint>
#include <vector>

#include "swarmsift/allowance.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

/// Where a numeric column is cut into intervals, ascending. A value on a cut is below it.
using Cuts = std::vector<double>;

/// Fayyad and Irani (1993): cut where the class entropy falls most, and again on each side, for as
/// long as a cut pays for its own description. Missing cells take no part. A column with two values
/// is always cut between them, since it may matter only together with others.
Cuts mdl_cuts(const View& sample, std::uint32_t feature, const Allowance& allowance = {});

}  // namespace swarmsift
