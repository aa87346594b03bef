#pragma once

#include <iosfwd>

#include "report/report.hpp"
#include "swarmsift/minimize.hpp"

namespace swarmsift {

Json minimize_json(const Minimum& minimum, TestFunction function, Optimizer algorithm);
Document describe_minimize(const Json& result);

/// CSV, with a line for each iteration of each run.
void write_convergence(std::ostream& out, const Minimum& minimum);

}  // namespace swarmsift
