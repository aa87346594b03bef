#pragma once

#include "swarms/subset_search.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

/// The subsets that --include, --exclude and --max-features allow, with no constant feature unless
/// it is included or nothing else is left. Throws InputError, naming the conflict, if there are
/// none.
SubsetSpace allowed_subsets(const Table& table, const SelectOptions& options);

}  // namespace swarmsift
