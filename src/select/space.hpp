#pragma once

#include "swarm/subset_space.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

/// The subsets that --include, --exclude and --max-features allow. Throws InputError, naming the
/// conflict, if there are none.
SubsetSpace allowed_subsets(const Table& table, const SelectOptions& options);

}  // namespace swarmsift
