// Sequential minimal optimisation. vector_loops.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace swarmsift::HWY_NAMESPACE {

using FloatTag = Tag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;

constexpr FloatTag floats;
constexpr IntTag ints;
constexpr std::size_t step = hn::MaxLanes(floats);

/// Half the least curvature that a step assumes, as between duplicate rows.
constexpr float least_half_curvature = 5e-13F;
/// A step goes this many times as far as the pair's own optimum. As in successive over-relaxation,
/// any factor under 2 still gains, and where many rows are free it takes far fewer steps.
constexpr float overshoot = 1.45F;

/// Finds the row with the highest key. Each key's lowest bits are replaced by its row's number, so
/// one reduction finds the row, and ties fall the same way at every vector width.
template <class D>
class BestRow {
 public:
  using Key = hn::TFromD<D>;

  HWY_INLINE explicit BestRow(std::size_t width)
      : row_bits_(static_cast<std::int32_t>(std::bit_ceil(width) - 1)),
        rows_(hn::Iota(ints, 0)),
        best_(hn::Set(D(), std::numeric_limits<Key>::lowest())) {}

  /// Takes the keys of the next rows.
  HWY_INLINE void offer(hn::Vec<D> keys) {
    const Ints tagged = hn::OrAnd(rows_, hn::BitCast(ints, keys), hn::Set(ints, ~row_bits_));
    best_ = hn::Max(best_, hn::BitCast(D(), tagged));
    rows_ = hn::Add(rows_, hn::Set(ints, static_cast<std::int32_t>(step)));
  }

  HWY_INLINE std::int32_t tagged_key() const {
    return hn::GetLane(hn::BitCast(ints, hn::MaxOfLanes(D(), best_)));
  }
  HWY_INLINE std::size_t row_of(std::int32_t tagged) const { return tagged & row_bits_; }
  HWY_INLINE std::size_t row() const { return row_of(tagged_key()); }

 private:
  std::int32_t row_bits_;
  Ints rows_;
  hn::Vec<D> best_;
};

inline Extremes find_extremes(const Dual& dual) {
  Floats highest = hn::Set(floats, -Dual::barred);
  Floats lowest = hn::Set(floats, Dual::barred);
  for (std::size_t t = 0; t < dual.gradient.size(); t += step) {
    const Floats gradient = hn::Load(floats, &dual.gradient[t]);
    highest = hn::Max(highest, hn::Sub(gradient, hn::Load(floats, &dual.rise_bar[t])));
    lowest = hn::Min(lowest, hn::Add(gradient, hn::Load(floats, &dual.fall_bar[t])));
  }
  return {hn::GetLane(hn::MaxOfLanes(floats, highest)),
          hn::GetLane(hn::MinOfLanes(floats, lowest))};
}

/// Writes the rows from `first` on that the mask picks, and returns their number.
HWY_INLINE std::size_t append_rows(std::size_t first,
                                   hn::Mask<hn::RebindToUnsigned<FloatTag>> picked,
                                   std::uint32_t* out) {
  const hn::RebindToUnsigned<FloatTag> positions;
  const auto rows =
      hn::Add(hn::Iota(positions, 0), hn::Set(positions, static_cast<std::uint32_t>(first)));
  hn::StoreU(hn::Compress(rows, picked), positions, out);
  return hn::CountTrue(positions, picked);
}

inline std::size_t find_contenders(const Dual& dual, Extremes band, std::uint32_t* out) {
  const hn::RebindToUnsigned<FloatTag> positions;
  std::size_t count = 0;
  for (std::size_t t = 0; t < dual.gradient.size(); t += step) {
    const Floats gradient = hn::Load(floats, &dual.gradient[t]);
    const auto may_rise = hn::Gt(hn::Sub(gradient, hn::Load(floats, &dual.rise_bar[t])),
                                 hn::Set(floats, band.lowest));
    const auto may_fall = hn::Lt(hn::Add(gradient, hn::Load(floats, &dual.fall_bar[t])),
                                 hn::Set(floats, band.highest));
    const auto contends = hn::RebindMask(positions, hn::Or(may_rise, may_fall));
    count += append_rows(t, contends, out + count);
  }
  return count;
}

inline std::size_t find_free_rows(const Dual& dual, std::uint32_t* out) {
  std::size_t count = 0;
  const hn::RebindToUnsigned<FloatTag> positions;
  for (std::size_t t = 0; t < dual.gradient.size(); t += step) {
    const auto is_free = hn::RebindMask(
        positions,
        hn::Eq(hn::Add(hn::Load(floats, &dual.rise_bar[t]), hn::Load(floats, &dual.fall_bar[t])),
               hn::Zero(floats)));
    count += append_rows(t, is_free, out + count);
  }
  return count;
}

// Moving δ from row r to row t gains δ (g_t − g_r) − δ² (K_tt / 2 + K_rr / 2 − K_rt).
inline std::size_t find_heir(const Dual& dual, std::size_t giver, const float* giver_row,
                             float amount) {
  const float* bar = amount > 0.0F ? dual.rise_bar.data() : dual.fall_bar.data();
  const Floats sign = hn::Set(floats, amount > 0.0F ? 1.0F : -1.0F);
  const Floats size = hn::Abs(hn::Set(floats, amount));
  const Floats own_gradient = hn::Set(floats, dual.gradient[giver]);
  const Floats own_half = hn::Set(floats, dual.half_diagonal[giver]);
  BestRow<FloatTag> best(dual.gradient.size());
  for (std::size_t t = 0; t < dual.gradient.size(); t += step) {
    const Floats slope = hn::Sub(hn::Load(floats, &dual.gradient[t]), own_gradient);
    const Floats half_curvature =
        hn::Sub(hn::Add(own_half, hn::Load(floats, &dual.half_diagonal[t])),
                hn::Load(floats, giver_row + t));
    best.offer(
        hn::NegMulAdd(size, half_curvature, hn::MulSub(sign, slope, hn::Load(floats, bar + t))));
  }
  return best.row();
}

/// The dual's arrays as plain pointers, which the compiler can keep in registers.
struct DualArrays {
  std::size_t width;
  float* gradient;
  const float* rise_bar;
  const float* fall_bar;
  const float* half_diagonal;
};

/// Applies g −= δ (K_i − K_j), and finds the row that can rise with the highest gradient. Keys are
/// measured from `centre`, a gradient near the highest, so the bits given to the row do not matter.
HWY_INLINE std::size_t update_and_find_riser(const DualArrays& dual, float amount,
                                             const float* row_i, const float* row_j, float centre) {
  BestRow<FloatTag> best(dual.width);
  for (std::size_t t = 0; t < dual.width; t += step) {
    const Floats change = hn::Sub(hn::Load(floats, row_i + t), hn::Load(floats, row_j + t));
    const Floats gradient =
        hn::NegMulAdd(hn::Set(floats, amount), change, hn::Load(floats, dual.gradient + t));
    hn::Store(gradient, floats, dual.gradient + t);
    best.offer(
        hn::Sub(gradient, hn::Add(hn::Set(floats, centre), hn::Load(floats, dual.rise_bar + t))));
  }
  return best.row();
}

/// Fan, Chen and Lin (2005): the partner of i maximises (g_i − g_j)² / curvature. A float's bits
/// are nearly its logarithm, so a shift and a subtraction rank the rows without dividing. Returns
/// `dual.width` if no row lies the tolerance below i.
HWY_INLINE std::size_t find_faller(const DualArrays& dual, std::size_t i, const float* row_i,
                                   float tolerance) {
  const Floats gradient_i = hn::Set(floats, dual.gradient[i] - dual.rise_bar[i]);
  const Floats half_i = hn::Set(floats, dual.half_diagonal[i]);
  const Ints none = hn::Set(ints, std::numeric_limits<std::int32_t>::lowest());
  BestRow<IntTag> best(dual.width);
  for (std::size_t t = 0; t < dual.width; t += step) {
    const Floats slope = hn::Sub(gradient_i, hn::Add(hn::Load(floats, dual.gradient + t),
                                                     hn::Load(floats, dual.fall_bar + t)));
    const Floats half_curvature =
        hn::Max(hn::Sub(hn::Add(half_i, hn::Load(floats, dual.half_diagonal + t)),
                        hn::Load(floats, row_i + t)),
                hn::Set(floats, least_half_curvature));
    const Ints log_gain =
        hn::Sub(hn::BitCast(ints, slope), hn::ShiftRight<1>(hn::BitCast(ints, half_curvature)));
    const auto violates = hn::RebindMask(ints, hn::Ge(slope, hn::Set(floats, tolerance)));
    best.offer(hn::IfThenElse(violates, log_gain, none));
  }
  const std::int32_t tagged = best.tagged_key();
  return tagged < 0 ? dual.width : best.row_of(tagged);
}

/// Moves up to `wanted` of weight from j to i, and returns how much the bounds allowed.
HWY_INLINE float move_weight(Dual& dual, std::size_t i, std::size_t j, float wanted) {
  Dual::Variable& riser = dual.variables[i];
  Dual::Variable& faller = dual.variables[j];
  const double room = std::min(riser.rise_room(), faller.fall_room());
  if (HWY_LIKELY(wanted < room && dual.is_free(i) && dual.is_free(j))) {
    riser.weight += wanted;
    faller.weight -= wanted;
    return wanted;
  }
  const double amount = std::min<double>(wanted, room);
  dual.add_weight(i, amount);
  dual.add_weight(j, -amount);
  return static_cast<float>(amount);
}

inline std::size_t take_steps(Dual& dual, KernelCache& kernel, float tolerance, std::size_t limit) {
  const DualArrays arrays{dual.gradient.size(), dual.gradient.data(), dual.rise_bar.data(),
                          dual.fall_bar.data(), dual.half_diagonal.data()};
  const Extremes start = HWY_NAMESPACE::find_extremes(dual);
  if (!(start.highest - start.lowest >= tolerance)) return 0;
  std::size_t i = update_and_find_riser(arrays, 0.0F, arrays.half_diagonal, arrays.half_diagonal,
                                        start.highest - tolerance);
  for (std::size_t taken = 0; taken < limit; ++taken) {
    if (i >= dual.size()) return taken;
    const float* row_i = kernel.row(i);
    const std::size_t j = find_faller(arrays, i, row_i, tolerance);
    if (j >= dual.size()) return taken;
    const float* row_j = kernel.row(j);

    const float half_curvature = std::max(
        arrays.half_diagonal[i] + arrays.half_diagonal[j] - row_i[j], least_half_curvature);
    const float level = arrays.gradient[j] + arrays.fall_bar[j];
    const float slope = arrays.gradient[i] - arrays.rise_bar[i] - level;
    const float amount = move_weight(dual, i, j, 0.5F * overshoot * slope / half_curvature);
    i = update_and_find_riser(arrays, amount, row_i, row_j, level - tolerance);
  }
  return limit;
}

}  // namespace swarmsift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
