#pragma once

#include "swarms/subset_search.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

/// The subsets that the options allow, with no constant feature unless it is included, is in a
/// group that varies, or nothing else is left. Throws InputError, naming the conflict, if there are
/// none.
SubsetSpace allowed_subsets(const Table& table, const SelectOptions& options);

/// In the user's own unit.
double total_cost(const std::vector<std::string>& features, const SelectOptions& options);

}  // namespace swarmsift
