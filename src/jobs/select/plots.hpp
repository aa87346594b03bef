#pragma once

#include "jobs/report.hpp"

namespace swarmsift {

/// Whether some size of the front has a held-out score.
bool has_held_out_sizes(const Json& result);

void append_select_plots(const Json& result, Document& document);

}  // namespace swarmsift
