#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "swarmsift/allowance.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

/// Where a numeric column is cut into intervals, ascending. A value on a cut is below it.
using Cuts = std::vector<double>;

/// n log₂ n, for every n from 0 to `most`.
std::vector<double> n_log_n_up_to(std::size_t most);

/// Fayyad and Irani (1993): cut where the class entropy falls most, and again on each side, for as
/// long as a cut pays for its own description. Missing cells take no part. A column with two values
/// is always cut between them, since it may matter only together with others.
/// `n_log_n` reaches the sample's number of rows, and serves all of its features.
Cuts mdl_cuts(const View& sample, std::uint32_t feature, std::span<const double> n_log_n,
              const Allowance& allowance = {});

}  // namespace swarmsift
