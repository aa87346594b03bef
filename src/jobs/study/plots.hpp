#pragma once

#include "jobs/report.hpp"
#include "swarmsift/usage.hpp"

namespace swarmsift {

/// A string for each worker, with a digit for each slice: 0 is idle, and 9 is busy throughout.
Json timeline_json(const Timeline& timeline);

/// Appends the speedup and efficiency curves, and the workers' timelines.
void append_timing_plots(const Json& result, Document& document);

}  // namespace swarmsift
