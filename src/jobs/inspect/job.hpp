#pragma once

#include "io/inspection.hpp"
#include "jobs/report.hpp"

namespace swarmsift {

Json inspect_json(const Inspection& inspection);

}  // namespace swarmsift
