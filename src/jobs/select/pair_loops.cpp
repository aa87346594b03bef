#include "jobs/select/pair_loops.hpp"

#include <algorithm>

#include "core/bit_counting_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "jobs/select/pair_loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace swarmsift::HWY_NAMESPACE {

void chi_squares(const BitColumns& columns, const std::uint32_t* other, std::size_t count,
                 float* out) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<float, BitColumns::block> floats;
  const hn::RebindToUnsigned<decltype(floats)> words;
  const hn::RebindToSigned<decltype(floats)> counts;
  const auto per_row = hn::Set(floats, 1 / static_cast<float>(columns.rows));
  for (std::size_t first = 0; first < count; first += hn::Lanes(floats)) {
    auto total = hn::Zero(floats);
    auto squares = hn::Zero(floats);
    std::size_t word = 0;
    for (const BitColumns::Class& of_class : columns.classes) {
      auto ones = hn::Zero(words);
      for (; word < of_class.end_word; ++word) {
        const auto bits = hn::LoadU(words, &columns.words[word * columns.stride + first]);
        ones += hn::PopulationCount(bits ^ hn::Set(words, other[word]));
      }
      const auto value = hn::ConvertTo(floats, hn::BitCast(counts, ones));
      total += value;
      squares += hn::Set(floats, of_class.per_row) * value * value;
    }
    const auto share = total * per_row;
    const auto variance = share * (hn::Set(floats, 1.0F) - share) + hn::Set(floats, 1e-4F);
    hn::StoreU((squares - total * share) / variance, floats, out + first);
  }
}

void credit_pairs(std::size_t column, const float* joint, const float* alone, std::int32_t* best) {
  const float own = alone[column];
  std::int32_t highest = 0;
  for (std::size_t other = 0; other < column; ++other) {
    const auto added = static_cast<std::int32_t>(16 * (joint[other] - own - alone[other]));
    highest = std::max(highest, added);
    best[other] = std::max(best[other], added);
  }
  best[column] = highest;
}

}  // namespace swarmsift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmsift {

HWY_EXPORT(chi_squares);
HWY_EXPORT(credit_pairs);

void chi_squares(const BitColumns& columns, const std::uint32_t* other, std::size_t count,
                 float* out) {
  HWY_DYNAMIC_DISPATCH(chi_squares)(columns, other, count, out);
}

void credit_pairs(std::size_t column, const float* joint, const float* alone, std::int32_t* best) {
  HWY_DYNAMIC_DISPATCH(credit_pairs)(column, joint, alone, best);
}

}  // namespace swarmsift
#endif
