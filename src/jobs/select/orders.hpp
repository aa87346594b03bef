#pragma once

#include <vector>

#include "jobs/select/columns.hpp"
#include "swarmsift/allowance.hpp"

// Ways to weigh columns, and to order them best first. Each gives the same on every processor.

namespace swarmsift {

/// The F-test of each column against the target, in standard deviations above chance.
std::vector<double> f_test_evidence(const Columns& columns);

/// The strongest evidence from three tests: the F-test; χ² of the column's quantile bins, for
/// curved effects; and a scan of pairs, for two columns that matter only together.
std::vector<double> scan_evidence(const Columns& columns, const Allowance& allowance);

// After `count` columns, these two go on by the F-test.

/// mRMR (Ding and Peng, 2005): next comes the column with the highest F over its mean correlation
/// with those before it.
Order mrmr_order(const Columns& columns, std::size_t count, const Allowance& allowance);

/// Next comes the column that adds most to a ridge regression on the target, for its cost.
Order ridge_order(const Columns& columns, std::size_t count, const Allowance& allowance);

struct KernelRidge {
  double penalty = 1.0;
  /// Otherwise the features keep the scales at which an estimator sees them.
  bool standardises = true;
  /// Worth for the money can crowd out one dear feature that is worth more, so not every start
  /// minds it.
  bool minds_costs = true;
};

/// Recursive elimination (Guyon et al., 2002) by the gradient of a kernel ridge regression along
/// each column's scale.
Order kernel_order(const Columns& columns, KernelRidge ridge, const Allowance& allowance);

/// The first column that is not pinned and nearly copies another feature's before it, or their
/// count.
std::size_t first_near_copy(const Columns& columns);

/// Among the first `count`, moves those that nearly copy an earlier column behind the others.
Order without_near_copies(const Columns& columns, Order order, std::size_t count);

}  // namespace swarmsift
