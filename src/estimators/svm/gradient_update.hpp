#pragma once

#include <array>

#include "estimators/svm/dual.hpp"
#include "estimators/svm/kernel_cache.hpp"
#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {

/// Applies g −= Σ change × K_row, several rows to a pass.
class GradientUpdate {
 public:
  GradientUpdate(Dual& dual, KernelCache& kernel) : dual_(dual), kernel_(kernel) {}

  void add(std::size_t row, double change) {
    rows_[waiting_] = kernel_.row(row);
    factors_[waiting_] = static_cast<float>(-change);
    if (++waiting_ == rows_.size()) finish();
  }

  void finish() {
    if (waiting_ == 0) return;
    add_rows({rows_.data(), waiting_}, factors_.data(), dual_.size(), dual_.gradient.data());
    waiting_ = 0;
  }

 private:
  Dual& dual_;
  KernelCache& kernel_;
  std::array<const float*, KernelCache::rows_in_use> rows_{};
  std::array<float, KernelCache::rows_in_use> factors_{};
  std::size_t waiting_ = 0;
};

}  // namespace swarmsift
