#pragma once

#include <cstdint>
#include <vector>

#include "estimators/svm/lanes.hpp"
#include "swarmsift/allowance.hpp"
#include "swarmsift/svm.hpp"

namespace swarmsift {

/// Rows of a kernel matrix, made on first use. Every solve sweeps the same support vectors, which
/// defeats eviction by age, so the rows that come first stay and the others are made each time.
class KernelCache {
 public:
  /// A row stays valid until this many more have been asked for.
  static constexpr std::size_t rows_in_use = 8;

  /// The matrix of `points`, which `kernel_rows` takes as they are.
  void reset(const Points<float>& points, Kernel kernel, const Allowance& allowance);
  /// The part of another matrix in the rows and columns `members`, padded with valid positions.
  void reset(KernelCache& whole, const std::uint32_t* members, std::size_t count);

  const float* row(std::size_t index) {
    return rows_[index] != nullptr ? rows_[index] : make_row(index);
  }

 private:
  static constexpr std::size_t most_rows_at_once = 32;

  void clear(std::size_t count, std::size_t memory);
  float* place_for(std::size_t index);
  std::size_t rows_at_once() const;
  const float* make_row(std::size_t index);

  const Points<float>* points_ = nullptr;
  Kernel kernel_ = Kernel::rbf;
  KernelCache* whole_ = nullptr;
  const std::uint32_t* members_ = nullptr;
  Allowance allowance_;

  std::vector<float*> rows_;
  LaneVector<float> store_;
  std::size_t capacity_ = 0;
  std::size_t made_ = 0;
};

}  // namespace swarmsift
