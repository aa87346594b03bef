#pragma once

#include <cstdint>
#include <span>

#include "svm/dual.hpp"
#include "svm/kernel_cache.hpp"

namespace swarmsift {

/// Fixes the rows' weights at zero, and gives what they had to the rows that can best stand in for
/// them (after Wen et al., 2017). That keeps Σ β = 0 and disturbs the gradient little.
void hold_out(std::span<const std::uint32_t> rows, Dual& dual, KernelCache& kernel);

}  // namespace swarmsift
