#pragma once

#include "report/report.hpp"
#include "swarmsift/tune.hpp"

namespace swarmsift {

Json tune_json(const Tuning& tuning, Metric metric);
Document describe_tune(const Json& result);

/// "--cost C --gamma G", from a result's keys of those names.
std::string svm_arguments(const Json& result);

}  // namespace swarmsift
