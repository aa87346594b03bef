#include "svm/inverse.hpp"

#include <algorithm>
#include <cmath>

#include "svm/vector_loops.hpp"

namespace swarmsift {

void Inverse::multiply(const double* vector, double* product) const {
  multiply_symmetric(cells_.data(), stride_, size_, vector, product);
}

// With h = Hk and the pivot s = diagonal − k·h, the new inverse is H + wwᵀ for w = (h, −1) / √s.
void Inverse::append(const double* column, double diagonal, double least_pivot) {
  if (size_ == stride_) widen();
  std::fill_n(&update_[padded<double>(size_ + 1) - lane_count<double>], lane_count<double>, 0.0);
  multiply(column, update_.data());
  const double pivot = std::max(least_pivot, diagonal - dot(column, update_.data(), size_));
  update_[size_++] = -1.0;
  add_outer_product(update_.data(), 1.0 / pivot, size_, stride_, cells_.data());
}

// Without row k, the inverse is H − hhᵀ / H_kk for h = H_k.
void Inverse::remove(std::size_t index) {
  double* removed = &cells_[index * stride_];
  std::copy_n(removed, padded<double>(size_), update_.data());
  add_outer_product(update_.data(), -1.0 / removed[index], size_, stride_, cells_.data());
  double* last = &cells_[--size_ * stride_];
  last[index] = last[size_];
  for (std::size_t other = 0; other < size_; ++other) {
    const double cell = last[other];
    removed[other] = cells_[other * stride_ + index] = cell;
    last[other] = cells_[other * stride_ + size_] = 0.0;
  }
  last[size_] = 0.0;
}

void Inverse::widen() {
  // An odd multiple spreads the rows over the cache's sets.
  const std::size_t stride = padded<double>(stride_ + stride_ / 4 + 17) | lane_count<double>;
  cells_.resize(stride * stride, 0.0);
  for (std::size_t index = size_; index-- > 1;) {
    double* old_row = &cells_[index * stride_];
    std::copy_backward(old_row, old_row + size_, &cells_[index * stride + size_]);
    std::fill_n(old_row, std::min(size_, index * (stride - stride_)), 0.0);
  }
  stride_ = stride;
  update_.resize(stride);
}

}  // namespace swarmsift
