#pragma once

#include "report/report.hpp"
#include "swarmsift/rules.hpp"

namespace swarmsift {

Json rules_json(const RulesResult& learnt, const RulesOptions& options);
Document describe_rules(const Json& result);

}  // namespace swarmsift
