#pragma once

#include <vector>

#include "swarmsift/study.hpp"

namespace swarmsift {

/// The rows that a study on so many workers will have, in their order. Throws InputError if the
/// options ask for what the workers cannot do.
std::vector<Trial> plan_trials(const TimingOptions& options, std::size_t workers);

}  // namespace swarmsift
