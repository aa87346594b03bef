// Kernel rows and sums of them. vector_loops.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace swarmsift::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, lane_count<T>>;

inline std::int64_t compiled_target() { return HWY_TARGET; }

/// 2^−x for x ≥ 0: the Taylor series of its fraction, with its whole part taken off the exponent.
template <class T>
HWY_INLINE hn::Vec<Tag<T>> power_of_half(hn::Vec<Tag<T>> x) {
  constexpr bool single = sizeof(T) == sizeof(float);
  constexpr std::size_t degree = single ? 7 : 12;
  static constexpr auto series = [] {
    std::array<T, degree + 1> terms{};
    double term = 1.0;
    for (std::size_t k = 0; k <= degree; ++k) {
      terms[k] = static_cast<T>(term);
      term *= -std::numbers::ln2 / static_cast<double>(k + 1);
    }
    return terms;
  }();
  constexpr int mantissa_bits = std::numeric_limits<T>::digits - 1;
  const Tag<T> d;
  const hn::RebindToUnsigned<Tag<T>> bits;
  // Beyond this the power is as good as zero, and products of it would be slow subnormals.
  x = hn::Min(x, hn::Set(d, single ? T{60} : T{600}));
  // Adding this rounds x to a whole number, which lands in the sum's lowest bits.
  const auto rounder = hn::Set(d, static_cast<T>(std::uint64_t{1} << mantissa_bits));
  const auto whole = hn::Add(x, rounder);
  const auto fraction = hn::Sub(x, hn::Sub(whole, rounder));
  auto power = hn::Set(d, series[degree]);
#pragma GCC unroll 12
  for (std::size_t k = 1; k <= degree; ++k)
    power = hn::MulAdd(power, fraction, hn::Set(d, series[degree - k]));
  return hn::BitCast(
      d, hn::Sub(hn::BitCast(bits, power), hn::ShiftLeft<mantissa_bits>(hn::BitCast(bits, whole))));
}

enum class Measure : std::uint8_t { product, distance, rbf };

/// Some of the points' columns. The sums over earlier ones wait in the rows that are being made.
struct ColumnRange {
  std::size_t begin;
  std::size_t end;
};

/// Queries × Vectors of kernel values at once, held in registers. The RBF kernel sums squared
/// differences: unlike |x|² + |z|² − 2x·z, that keeps its precision for near points.
template <Measure kind, std::size_t queries, std::size_t vectors, class T>
HWY_INLINE void kernel_tile(const Points<T>& points, ColumnRange columns, std::size_t first,
                            const T* const* query, std::size_t query_stride, T* const* out) {
  const Tag<T> d;
  const std::size_t lanes = hn::Lanes(d);
  const auto place = [&](std::size_t s) { return out[s / vectors] + first + s % vectors * lanes; };
  hn::Vec<Tag<T>> sums[queries * vectors];
#pragma GCC unroll 16
  for (std::size_t s = 0; s < queries * vectors; ++s) {
    sums[s] = columns.begin == 0 ? hn::Zero(d) : hn::Load(d, place(s));
  }

  for (std::size_t column = columns.begin; column < columns.end; ++column) {
    const T* cells = points.column(column) + first;
#pragma GCC unroll 16
    for (std::size_t s = 0; s < queries * vectors; ++s) {
      const auto x = hn::Load(d, cells + s % vectors * lanes);
      const auto z = hn::Set(d, query[s / vectors][column * query_stride]);
      sums[s] = kind != Measure::product ? hn::MulAdd(hn::Sub(x, z), hn::Sub(x, z), sums[s])
                                         : hn::MulAdd(x, z, sums[s]);
    }
  }

#pragma GCC unroll 16
  for (std::size_t s = 0; s < queries * vectors; ++s) {
    if (kind == Measure::rbf && columns.end == points.columns())
      sums[s] = power_of_half<T>(sums[s]);
    hn::Store(sums[s], d, place(s));
  }
}

template <Measure kind, std::size_t queries, std::size_t vectors, class T>
void kernel_strip(const Points<T>& points, ColumnRange columns, const T* const* query,
                  std::size_t query_stride, T* const* out) {
  const std::size_t lanes = hn::Lanes(Tag<T>());
  const std::size_t width = padded<T>(points.count());
  std::size_t t = 0;
  for (; t + vectors * lanes <= width; t += vectors * lanes) {
    kernel_tile<kind, queries, vectors>(points, columns, t, query, query_stride, out);
  }
  for (; t < width; t += lanes) {
    kernel_tile<kind, queries, 1>(points, columns, t, query, query_stride, out);
  }
}

// Wide points are taken in slices of columns, which stay in the cache from one query to the next.
template <Measure kind, class T>
void kernel_strips(const Points<T>& points, std::span<const T* const> queries,
                   std::size_t query_stride, T* const* out) {
  constexpr std::size_t slice = 128;
  ColumnRange columns{0, 0};
  do {
    columns = {columns.end, std::min(columns.end + slice, points.columns())};
    std::size_t q = 0;
    for (; q + 4 <= queries.size(); q += 4) {
      kernel_strip<kind, 4, 2>(points, columns, &queries[q], query_stride, out + q);
    }
    const std::size_t left = queries.size() - q;
    if (left == 3) kernel_strip<kind, 3, 2>(points, columns, &queries[q], query_stride, out + q);
    if (left == 2) kernel_strip<kind, 2, 4>(points, columns, &queries[q], query_stride, out + q);
    if (left == 1) kernel_strip<kind, 1, 4>(points, columns, &queries[q], query_stride, out + q);
  } while (columns.end < points.columns());
}

template <class T>
void kernel_rows(const Points<T>& points, Kernel kernel, std::span<const T* const> queries,
                 std::size_t query_stride, T* const* out) {
  if (kernel == Kernel::rbf) {
    kernel_strips<Measure::rbf>(points, queries, query_stride, out);
  } else {
    kernel_strips<Measure::product>(points, queries, query_stride, out);
  }
}

template <std::size_t vectors, class T>
HWY_INLINE void add_tile(std::span<const T* const> rows, const T* factors, std::size_t first,
                         T* out) {
  const Tag<T> d;
  const std::size_t lanes = hn::Lanes(d);
  hn::Vec<Tag<T>> sums[vectors];
#pragma GCC unroll 4
  for (std::size_t v = 0; v < vectors; ++v) sums[v] = hn::Load(d, out + first + v * lanes);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const auto factor = hn::Set(d, factors[r]);
#pragma GCC unroll 4
    for (std::size_t v = 0; v < vectors; ++v) {
      sums[v] = hn::MulAdd(factor, hn::Load(d, rows[r] + first + v * lanes), sums[v]);
    }
  }
#pragma GCC unroll 4
  for (std::size_t v = 0; v < vectors; ++v) hn::Store(sums[v], d, out + first + v * lanes);
}

template <class T>
void add_rows(std::span<const T* const> rows, const T* factors, std::size_t count, T* sums) {
  const std::size_t lanes = hn::Lanes(Tag<T>());
  std::size_t t = 0;
  for (; t + 4 * lanes <= padded<T>(count); t += 4 * lanes) add_tile<4>(rows, factors, t, sums);
  for (; t < padded<T>(count); t += lanes) add_tile<1>(rows, factors, t, sums);
}

// Highway exports plain functions, not templates.
inline void float_kernel_rows(const Points<float>& points, Kernel kernel,
                              std::span<const float* const> queries, std::size_t query_stride,
                              float* const* out) {
  kernel_rows<float>(points, kernel, queries, query_stride, out);
}

inline void double_kernel_rows(const Points<double>& points, Kernel kernel,
                               std::span<const double* const> queries, std::size_t query_stride,
                               double* const* out) {
  kernel_rows<double>(points, kernel, queries, query_stride, out);
}

inline void squared_distances(const Points<float>& points, std::span<const float* const> queries,
                              std::size_t query_stride, float* const* out) {
  kernel_strips<Measure::distance>(points, queries, query_stride, out);
}

inline std::size_t find_within(const float* values, const float* bars, float bar, std::size_t count,
                               std::uint32_t* out) {
  const Tag<float> d;
  std::size_t found = 0;
  for (std::size_t first = 0; first < count; first += hn::Lanes(d)) {
    const auto limits = hn::Max(hn::Load(d, bars + first), hn::Set(d, bar));
    const auto within = hn::Le(hn::Load(d, values + first), limits);
    const hn::RebindToUnsigned<Tag<float>> positions;
    const auto places =
        hn::Add(hn::Iota(positions, 0), hn::Set(positions, static_cast<std::uint32_t>(first)));
    hn::StoreU(hn::Compress(places, hn::RebindMask(positions, within)), positions, out + found);
    found += hn::CountTrue(d, within);
  }
  return found;
}

inline void exp_of_negatives(double* values, std::size_t count) {
  const Tag<double> d;
  for (std::size_t t = 0; t < padded<double>(count); t += hn::Lanes(d)) {
    const auto power = hn::Mul(hn::Load(d, values + t), hn::Set(d, std::numbers::log2e));
    hn::Store(power_of_half<double>(power), d, values + t);
  }
}

inline void add_float_rows(std::span<const float* const> rows, const float* factors,
                           std::size_t count, float* sums) {
  add_rows<float>(rows, factors, count, sums);
}

inline void add_double_rows(std::span<const double* const> rows, const double* factors,
                            std::size_t count, double* sums) {
  add_rows<double>(rows, factors, count, sums);
}

inline void gather(const float* HWY_RESTRICT values, const std::uint32_t* HWY_RESTRICT positions,
                   std::size_t count, float* HWY_RESTRICT out) {
  for (std::size_t t = 0; t < padded(count); ++t) out[t] = values[positions[t]];
}

}  // namespace swarmsift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
