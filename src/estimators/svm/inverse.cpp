#include "estimators/svm/inverse.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {

void Inverse::clear() {
  size_ = stride_ = term_count_ = 0;
  cells_.clear();
}

void Inverse::multiply(const double* vector, double* product) const {
  multiply_symmetric(cells_.data(), stride_, size_, vector, product);
  if (term_count_ == 0) return;
  Factors factors{};
  for (std::size_t t = 0; t < term_count_; ++t)
    factors[t] = signs_[t] * dot(term(t), vector, size_);
  add_terms(factors, product);
}

// With h = Hk and the pivot s = diagonal − k·h, the new inverse is H + (h, −1)(h, −1)ᵀ / s.
void Inverse::append(const double* column, double diagonal, double least_pivot) {
  if (size_ == stride_) widen();
  std::fill_n(&product_[padded<double>(size_ + 1) - lane_count<double>], lane_count<double>, 0.0);
  multiply(column, product_.data());
  const double pivot = std::max(least_pivot, diagonal - dot(column, product_.data(), size_));
  product_[size_++] = -1.0;
  push_term(product_.data(), 1.0 / pivot);
}

// Without row k, the inverse is H − hhᵀ / H_kk for h = H_k.
void Inverse::remove(std::size_t index, double* removed) {
  double* gap = &cells_[index * stride_];
  std::copy_n(gap, padded<double>(size_), removed);
  add_terms_of_row(index, removed);
  push_term(removed, -1.0 / removed[index]);

  const std::size_t last = --size_;
  const auto close_gap = [&](double* vector) {
    vector[index] = vector[last];
    vector[last] = 0.0;
  };
  for (std::size_t t = 0; t < term_count_; ++t) close_gap(term(t));
  double* last_row = &cells_[last * stride_];
  close_gap(last_row);
  for (std::size_t other = 0; other < last; ++other) {
    double* other_row = &cells_[other * stride_];
    gap[other] = other_row[index] = last_row[other];
    last_row[other] = other_row[last] = 0.0;
  }
}

void Inverse::add_terms(const Factors& factors, double* sums) const {
  std::array<const double*, most_terms> terms{};
  for (std::size_t t = 0; t < term_count_; ++t) terms[t] = term(t);
  add_rows({terms.data(), term_count_}, factors.data(), size_, sums);
}

void Inverse::add_terms_of_row(std::size_t row, double* sums) const {
  if (term_count_ == 0) return;
  Factors factors{};
  for (std::size_t t = 0; t < term_count_; ++t) factors[t] = signs_[t] * term(t)[row];
  add_terms(factors, sums);
}

// The factor is split evenly between the two sides, so that the cells stay exactly symmetric.
void Inverse::push_term(const double* vector, double factor) {
  double* scaled = term(term_count_);
  const double root = std::sqrt(std::abs(factor));
  std::transform(vector, vector + padded<double>(size_), scaled,
                 [root](double x) { return root * x; });
  signs_[term_count_++] = factor < 0.0 ? -1.0 : 1.0;
  if (term_count_ == most_terms || size_ <= rows_in_first_cache) {
    flush();
  } else {
    std::fill(scaled + padded<double>(size_), scaled + stride_, 0.0);
  }
}

void Inverse::flush() {
  add_outer_products(terms_.data(), {signs_.data(), term_count_}, size_, stride_, cells_.data());
  term_count_ = 0;
}

void Inverse::widen() {
  flush();
  // An odd multiple spreads the rows over the cache's sets.
  const std::size_t stride = padded<double>(stride_ + stride_ / 4 + 17) | lane_count<double>;
  cells_.resize(stride * stride, 0.0);
  for (std::size_t index = size_; index-- > 1;) {
    double* old_row = &cells_[index * stride_];
    std::copy_backward(old_row, old_row + size_, &cells_[index * stride + size_]);
    std::fill_n(old_row, std::min(size_, index * (stride - stride_)), 0.0);
  }
  stride_ = stride;
  terms_.resize(most_terms * stride);
  product_.resize(stride);
}

}  // namespace swarmsift
