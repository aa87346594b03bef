#pragma once

#include <vector>

#include "jobs/select/byte_table.hpp"
#include "swarmsift/allowance.hpp"

namespace swarmsift {

/// ReliefF (Kononenko, 1994) as a z-score for each column: how much further it puts a row from its
/// nearest rows of other classes than from those of its own. Noise columns blur who is near, so it
/// is repeated with nearness judged on ever fewer of the best columns, and the scores are averaged.
std::vector<double> relief_scores(const ByteTable& table, const Allowance& allowance);

}  // namespace swarmsift
