#pragma once

#include "cli/options.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

/// The limits and parameters of the feature search, in the current section, without --algorithm.
void declare_select_search(Options& options, SelectOptions& select);

}  // namespace swarmsift
