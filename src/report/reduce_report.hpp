#pragma once

#include "report/report.hpp"
#include "swarmsift/reduce.hpp"

namespace swarmsift {

Json reduce_json(const Reduction& reduction, const ReduceOptions& options);
Document describe_reduce(const Json& result);

}  // namespace swarmsift
