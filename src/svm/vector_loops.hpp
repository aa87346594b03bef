#pragma once

#include <cstdint>
#include <span>

#include "svm/dual.hpp"
#include "svm/kernel_cache.hpp"
#include "svm/lanes.hpp"
#include "swarmsift/svm.hpp"

// The solver's inner loops, compiled for each instruction set and chosen at run time. No sum runs
// across lanes and no choice depends on a lane, so every set with FMA gives the same bits.
namespace swarmsift {

/// out[q][t] = K(query q, point t), with γ = 1. A query's cells lie `query_stride` apart.
void kernel_rows(const Points<float>& points, Kernel kernel, std::span<const float* const> queries,
                 std::size_t query_stride, float* const* out);
void kernel_rows(const Points<double>& points, Kernel kernel,
                 std::span<const double* const> queries, std::size_t query_stride,
                 double* const* out);

/// sums[t] += Σ factors[r] rows[r][t], for t below the padded `count`.
void add_rows(std::span<const float* const> rows, const float* factors, std::size_t count,
              float* sums);
void add_rows(std::span<const double* const> rows, const double* factors, std::size_t count,
              double* sums);

/// out[t] = values[positions[t]], for t below the padded `count`.
void gather(const float* values, const std::uint32_t* positions, std::size_t count, float* out);

Extremes find_extremes(const Dual& dual);

/// Lists the rows that can rise with a gradient over `band.lowest`, or fall with one under
/// `band.highest`, and returns their number. `out` needs room for a vector more than the dual.
std::size_t find_contenders(const Dual& dual, Extremes band, std::uint32_t* out);

/// The row that can take `amount` of weight from row `giver` at least loss, if any row can.
std::size_t find_heir(const Dual& dual, std::size_t giver, const float* giver_row, float amount);

/// Takes steps of SMO, and returns how many: fewer than `limit` if it reached the tolerance.
std::size_t take_steps(Dual& dual, KernelCache& kernel, float tolerance, std::size_t limit);

}  // namespace swarmsift
