#pragma once

#include "report/report.hpp"
#include "swarmsift/fuzzy.hpp"

namespace swarmsift {

Json fuzzy_json(const FuzzyResult& learnt, const FuzzyOptions& options);
Document describe_fuzzy(const Json& result);

}  // namespace swarmsift
