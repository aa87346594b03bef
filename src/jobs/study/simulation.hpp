#pragma once

#include <vector>

#include "swarms/subset_search.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/study.hpp"

namespace swarmsift {

/// Lognormal seconds with the simulation's mean, one for each proposal of a search.
std::vector<double> draw_sleeps(const Simulation& simulation, std::size_t count, Random random);

/// Runs the search with its n-th evaluation replaced by the n-th sleep, so that the work is the
/// same whatever the search proposes. Returns false if it was cut short.
bool run_on_sleeps(SubsetSearch& search, const std::vector<double>& sleeps, const Runtime& runtime);

void add_study_problems(Problems& problems);

}  // namespace swarmsift
