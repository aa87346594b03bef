#pragma once

#include "jobs/rules/draft.hpp"

namespace swarmsift::rules {

/// The number in [low, high) with the fewest significant digits, and of those the nearest to the
/// middle.
double roundest_between(double low, double high);

/// Turns bins into the file's own units. Each bound goes to the best place in the two bins beside
/// it, judged on the exact rows, and is rounded as far as those rows allow.
std::vector<Rule> settle_bounds(const Draft& draft, const TrainingSet& set, const Table& table);

}  // namespace swarmsift::rules
