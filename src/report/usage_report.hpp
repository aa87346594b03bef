#pragma once

#include "report/report.hpp"
#include "swarmsift/usage.hpp"

namespace swarmsift {

Json workers_json(const std::vector<WorkerUsage>& workers);

/// Adds `seconds`, `evaluations`, `workers` and the rest of the usage to a result.
void add_usage(const Usage& usage, Json& result);

/// The closing lines of a job's result: its work, its seed, and any rank that was slow or lost.
Paragraph describe_usage(const Json& result);

}  // namespace swarmsift
