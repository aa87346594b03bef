#pragma once

// What rule lists and fuzzy rules have in common.

#include <string>

#include "jobs/report.hpp"
#include "swarmsift/explanation.hpp"

namespace swarmsift {

/// The keys that every kind of rule has in a result, and its default class too.
Json decision_json(const std::string& label, const std::string& text, const Coverage& coverage);

/// The rules, then the default class. `noun` is what a rule is called.
Grid describe_decisions(const Json& result, const std::string& noun);
Figure plot_coverage(const Json& result);
std::string training_words(const Json& result);

}  // namespace swarmsift
