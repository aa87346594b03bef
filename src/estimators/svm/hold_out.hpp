#pragma once

#include <cstdint>
#include <span>

#include "estimators/svm/dual.hpp"
#include "estimators/svm/kernel_cache.hpp"

namespace swarmsift {

/// New bounds on a row's weight.
struct Narrowing {
  std::uint32_t row = 0;
  double lower = 0.0;
  double upper = 0.0;
};

/// Narrows the rows' bounds, and gives the weight beyond them to the rows that can best stand in
/// for them (after Wen et al., 2017). That keeps Σ β = 0 and disturbs the gradient little.
void hold_out(std::span<const Narrowing> rows, Dual& dual, KernelCache& kernel);

}  // namespace swarmsift
