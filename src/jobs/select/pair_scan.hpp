#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "jobs/select/columns.hpp"
#include "swarmsift/allowance.hpp"

namespace swarmsift {

/// Finds columns that matter only in pairs, as in XOR. Each candidate is cut at its median, and for
/// each pair it tests whether lying on opposite sides depends on the class. The result holds, for
/// each column, the z-score of its best pair if that stands out among so many pairs, and else 0.
/// Candidates come best first, since the cost is quadratic and only the first few thousand are
/// tried.
std::vector<double> pair_scores(const Columns& table, std::span<const std::uint32_t> candidates,
                                const Allowance& allowance);

/// A χ² value as a z-score, by Wilson and Hilferty's cube root.
double chi_square_as_z(double chi_square, double degrees);

}  // namespace swarmsift
