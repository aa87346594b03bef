#pragma once

#include <string>

#include "report/report.hpp"
#include "swarmsift/compare.hpp"

namespace swarmsift {

/// `unit` is what a size counts, such as "features".
Json compare_json(const Comparison& comparison, const std::string& job, const std::string& unit);
Document describe_compare(const Json& result);
std::string compare_csv(const Json& result);

}  // namespace swarmsift
