// Small dense algebra in doubles. vector_loops.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace swarmsift::HWY_NAMESPACE {

constexpr Tag<double> doubles;
using Doubles = hn::Vec<Tag<double>>;
constexpr std::size_t double_step = hn::MaxLanes(doubles);

// Always eight partial sums, however many lanes a vector has.
inline double dot(const double* left, const double* right, std::size_t count) {
  HWY_ALIGN_MAX std::array<double, lane_count<double>> sums;
  for (std::size_t part = 0; part < sums.size(); part += double_step) {
    Doubles sum = hn::Zero(doubles);
    for (std::size_t t = part; t < padded<double>(count); t += sums.size()) {
      sum = hn::MulAdd(hn::Load(doubles, left + t), hn::Load(doubles, right + t), sum);
    }
    hn::StoreU(sum, doubles, &sums[part]);
  }
  return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
}

HWY_INLINE void add_scaled_inline(const double* values, double factor, std::size_t count,
                                  double* sums) {
  for (std::size_t t = 0; t < padded<double>(count); t += double_step) {
    hn::Store(hn::MulAdd(hn::Set(doubles, factor), hn::Load(doubles, values + t),
                         hn::Load(doubles, sums + t)),
              doubles, sums + t);
  }
}

inline void add_scaled(const double* values, double factor, std::size_t count, double* sums) {
  add_scaled_inline(values, factor, count, sums);
}

/// Calls `tile(first, vectors)` to cover the padded count, with `vectors` a constant up to 4.
template <class Tile>
HWY_INLINE void for_each_tile(std::size_t count, const Tile& tile) {
  std::size_t t = 0;
  for (; t + 4 * double_step <= padded<double>(count); t += 4 * double_step) {
    tile.template run<4>(t);
  }
  const std::size_t left = (padded<double>(count) - t) / double_step;
  if (left == 3) tile.template run<3>(t);
  if (left == 2) tile.template run<2>(t);
  if (left == 1) tile.template run<1>(t);
}

struct ProductTile {
  const double* matrix;
  std::size_t stride;
  std::size_t count;
  const double* vector;
  double* product;

  template <std::size_t vectors>
  HWY_INLINE void run(std::size_t first) const {
    Doubles sums[vectors];
    for (Doubles& sum : sums) sum = hn::Zero(doubles);
    for (std::size_t row = 0; row < count; ++row) {
      const double* cells = matrix + row * stride + first;
      for (std::size_t v = 0; v < vectors; ++v) {
        sums[v] = hn::MulAdd(hn::Set(doubles, vector[row]),
                             hn::Load(doubles, cells + v * double_step), sums[v]);
      }
    }
    for (std::size_t v = 0; v < vectors; ++v)
      hn::Store(sums[v], doubles, product + first + v * double_step);
  }
};

inline void multiply_symmetric(const double* matrix, std::size_t stride, std::size_t count,
                               const double* vector, double* product) {
  for_each_tile(count, ProductTile{matrix, stride, count, vector, product});
}

struct OuterTile {
  const double* terms;
  std::span<const double> signs;
  std::size_t count;
  std::size_t stride;
  double* matrix;

  /// Two rows at a time, for more sums in flight. A row past the count gets zeros added.
  template <std::size_t vectors>
  HWY_INLINE void run(std::size_t first) const {
    for (std::size_t row = 0; row < count; row += 2) {
      double* cells = matrix + row * stride + first;
      const auto place = [](std::size_t s, std::size_t row_stride) {
        return s / vectors * row_stride + s % vectors * double_step;
      };
      Doubles sums[2 * vectors];
      for (std::size_t s = 0; s < 2 * vectors; ++s)
        sums[s] = hn::Load(doubles, cells + place(s, stride));
      for (std::size_t t = 0; t < signs.size(); ++t) {
        const double* term = terms + t * stride;
        for (std::size_t s = 0; s < 2 * vectors; ++s) {
          const Doubles down =
              hn::Mul(hn::Set(doubles, signs[t]), hn::Set(doubles, term[row + s / vectors]));
          sums[s] = hn::MulAdd(down, hn::Load(doubles, term + first + place(s, 0)), sums[s]);
        }
      }
      for (std::size_t s = 0; s < 2 * vectors; ++s)
        hn::Store(sums[s], doubles, cells + place(s, stride));
    }
  }
};

inline void add_outer_products(const double* terms, std::span<const double> signs,
                               std::size_t count, std::size_t stride, double* matrix) {
  for_each_tile(count, OuterTile{terms, signs, count, stride, matrix});
}

/// The share of its step that each weight can take. It is over 1 where the whole step fits.
HWY_INLINE Doubles share_that_fits(const BoxedStep& box, std::size_t t) {
  const Doubles direction = hn::Load(doubles, box.direction + t);
  const Doubles moved = hn::Load(doubles, box.moved + t);
  const Doubles room = hn::ZeroIfNegative(hn::IfThenElse(
      hn::Gt(direction, hn::Zero(doubles)), hn::Sub(hn::Load(doubles, box.rise_room + t), moved),
      hn::Add(hn::Load(doubles, box.fall_room + t), moved)));
  const Doubles length = hn::Abs(direction);
  return hn::IfThenElse(hn::Gt(length, room), hn::Div(room, length), hn::Set(doubles, 2.0));
}

inline std::size_t advance(const BoxedStep& box) {
  const std::size_t width = padded<double>(box.count);
  Doubles least = hn::Set(doubles, 1.0);
  for (std::size_t t = 0; t < width; t += double_step)
    least = hn::Min(least, share_that_fits(box, t));
  least = hn::MinOfLanes(doubles, least);
  const double share = hn::GetLane(least);
  std::size_t stopped = box.count;
  for (std::size_t t = 0; share < 1.0 && t < width && stopped == box.count; t += double_step) {
    const auto lane = hn::FindFirstTrue(doubles, hn::Eq(share_that_fits(box, t), least));
    if (lane >= 0) stopped = t + static_cast<std::size_t>(lane);
  }
  add_scaled_inline(box.direction, share, box.count, box.moved);
  add_scaled_inline(box.direction, -share, box.count, box.direction);
  return stopped;
}

}  // namespace swarmsift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
