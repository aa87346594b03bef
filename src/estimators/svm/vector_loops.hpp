#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>

#include "estimators/svm/dual.hpp"
#include "estimators/svm/kernel_cache.hpp"
#include "estimators/svm/lanes.hpp"
#include "swarmsift/svm.hpp"

// The solver's inner loops, compiled for each instruction set and chosen at run time. No sum runs
// across lanes and no choice depends on a lane, so every set with FMA gives the same bits.
namespace swarmsift {

/// The loops take the RBF kernel as 2^−|x − z|², so points must first be multiplied by this.
inline double rbf_scale(double gamma) { return std::sqrt(gamma * std::numbers::log2e); }

/// out[q][t] = K(query q, point t). A query's cells lie `query_stride` apart.
void kernel_rows(const Points<float>& points, Kernel kernel, std::span<const float* const> queries,
                 std::size_t query_stride, float* const* out);
void kernel_rows(const Points<double>& points, Kernel kernel,
                 std::span<const double* const> queries, std::size_t query_stride,
                 double* const* out);

/// The same for |query q − point t|².
void squared_distances(const Points<float>& points, std::span<const float* const> queries,
                       std::size_t query_stride, float* const* out);

/// Lists the positions whose value is at most `bar` or their own in `bars`, and returns their
/// number. Some may lie in the padding of `count`. `out` needs room for a vector more than that.
std::size_t find_within(const float* values, const float* bars, float bar, std::size_t count,
                        std::uint32_t* out);

/// values[t] = e^−values[t], for values of at least 0 and t below the padded `count`.
void exp_of_negatives(double* values, std::size_t count);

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

/// Lists the rows whose weight is on neither bound, in the same way.
std::size_t find_free_rows(const Dual& dual, std::uint32_t* out);

/// The row that can take `amount` of weight from row `giver` at least loss, if any row can.
std::size_t find_heir(const Dual& dual, std::size_t giver, const float* giver_row, float amount);

/// Takes steps of SMO, and returns how many: fewer than `limit` if it reached the tolerance.
std::size_t take_steps(Dual& dual, KernelCache& kernel, float tolerance, std::size_t limit);

double dot(const double* left, const double* right, std::size_t count);

/// sums += factor × values.
void add_scaled(const double* values, double factor, std::size_t count, double* sums);

void multiply_symmetric(const double* matrix, std::size_t stride, std::size_t count,
                        const double* vector, double* product);

/// matrix += Σ sign × wwᵀ. The terms w lie `stride` apart, as the matrix's rows do.
void add_outer_products(const double* terms, std::span<const double> signs, std::size_t count,
                        std::size_t stride, double* matrix);

/// A step for `count` weights, which started with some room to rise and to fall and have moved
/// since.
struct BoxedStep {
  double* direction;
  const double* rise_room;
  const double* fall_room;
  double* moved;
  std::size_t count;
};

/// Takes as much of the step as the room allows, and leaves the rest in `direction`. Returns the
/// weight that stopped it, or `count`.
std::size_t advance(const BoxedStep& box);

}  // namespace swarmsift
