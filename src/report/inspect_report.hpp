#pragma once

#include "read/inspection.hpp"
#include "report/report.hpp"

namespace swarmsift {

Json inspect_json(const Inspection& inspection);
Document describe_inspect(const Json& result);

}  // namespace swarmsift
