#include "estimators/svm/vector_loops.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "estimators/svm/svm.hpp"

// These would add build time and no speed. Sets whose width is unknown when compiling fall back to
// NEON or to plain code.
#define HWY_DISABLED_TARGETS                                                                 \
  (HWY_SSSE3 | HWY_SSE4 | (HWY_AVX3 - 1) | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | \
   HWY_RVV)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "estimators/svm/vector_loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "estimators/svm/kernel_loops-inl.hpp"
#include "estimators/svm/newton_loops-inl.hpp"
#include "estimators/svm/smo_loops-inl.hpp"

#if HWY_ONCE
namespace swarmsift {

HWY_EXPORT(float_kernel_rows);
HWY_EXPORT(double_kernel_rows);
HWY_EXPORT(add_float_rows);
HWY_EXPORT(add_double_rows);
HWY_EXPORT(squared_distances);
HWY_EXPORT(find_within);
HWY_EXPORT(exp_of_negatives);
HWY_EXPORT(gather);
HWY_EXPORT(find_extremes);
HWY_EXPORT(find_contenders);
HWY_EXPORT(find_heir);
HWY_EXPORT(take_steps);
HWY_EXPORT(find_free_rows);
HWY_EXPORT(dot);
HWY_EXPORT(add_scaled);
HWY_EXPORT(multiply_symmetric);
HWY_EXPORT(add_outer_products);
HWY_EXPORT(advance);
HWY_EXPORT(compiled_target);

void kernel_rows(const Points<float>& points, Kernel kernel, std::span<const float* const> queries,
                 std::size_t query_stride, float* const* out) {
  HWY_DYNAMIC_DISPATCH(float_kernel_rows)(points, kernel, queries, query_stride, out);
}

void kernel_rows(const Points<double>& points, Kernel kernel,
                 std::span<const double* const> queries, std::size_t query_stride,
                 double* const* out) {
  HWY_DYNAMIC_DISPATCH(double_kernel_rows)(points, kernel, queries, query_stride, out);
}

void add_rows(std::span<const float* const> rows, const float* factors, std::size_t count,
              float* sums) {
  HWY_DYNAMIC_DISPATCH(add_float_rows)(rows, factors, count, sums);
}

void add_rows(std::span<const double* const> rows, const double* factors, std::size_t count,
              double* sums) {
  HWY_DYNAMIC_DISPATCH(add_double_rows)(rows, factors, count, sums);
}

void squared_distances(const Points<float>& points, std::span<const float* const> queries,
                       std::size_t query_stride, float* const* out) {
  HWY_DYNAMIC_DISPATCH(squared_distances)(points, queries, query_stride, out);
}

std::size_t find_within(const float* values, const float* bars, float bar, std::size_t count,
                        std::uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(find_within)(values, bars, bar, count, out);
}

void exp_of_negatives(double* values, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(exp_of_negatives)(values, count);
}

void gather(const float* values, const std::uint32_t* positions, std::size_t count, float* out) {
  HWY_DYNAMIC_DISPATCH(gather)(values, positions, count, out);
}

Extremes find_extremes(const Dual& dual) { return HWY_DYNAMIC_DISPATCH(find_extremes)(dual); }

std::size_t find_contenders(const Dual& dual, Extremes band, std::uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(find_contenders)(dual, band, out);
}

std::size_t find_heir(const Dual& dual, std::size_t giver, const float* giver_row, float amount) {
  return HWY_DYNAMIC_DISPATCH(find_heir)(dual, giver, giver_row, amount);
}

std::size_t take_steps(Dual& dual, KernelCache& kernel, float tolerance, std::size_t limit) {
  return HWY_DYNAMIC_DISPATCH(take_steps)(dual, kernel, tolerance, limit);
}

std::size_t find_free_rows(const Dual& dual, std::uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(find_free_rows)(dual, out);
}

double dot(const double* left, const double* right, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(dot)(left, right, count);
}

void add_scaled(const double* values, double factor, std::size_t count, double* sums) {
  HWY_DYNAMIC_DISPATCH(add_scaled)(values, factor, count, sums);
}

void multiply_symmetric(const double* matrix, std::size_t stride, std::size_t count,
                        const double* vector, double* product) {
  HWY_DYNAMIC_DISPATCH(multiply_symmetric)(matrix, stride, count, vector, product);
}

void add_outer_products(const double* terms, std::span<const double> signs, std::size_t count,
                        std::size_t stride, double* matrix) {
  HWY_DYNAMIC_DISPATCH(add_outer_products)(terms, signs, count, stride, matrix);
}

std::size_t advance(const BoxedStep& box) { return HWY_DYNAMIC_DISPATCH(advance)(box); }

std::string vector_target() {
  const std::int64_t target = HWY_DYNAMIC_DISPATCH(compiled_target)();
  return target == HWY_AVX3 ? "AVX-512" : hwy::TargetName(target);
}

}  // namespace swarmsift
#endif
