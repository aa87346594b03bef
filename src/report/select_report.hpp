#pragma once

#include "report/report.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

Json select_json(const Selection& selection, const SelectOptions& options);
Document describe_select(const Json& result);

Json score_json(const SubsetScores& scores, Metric metric);
Document describe_score(const Json& result);

}  // namespace swarmsift
