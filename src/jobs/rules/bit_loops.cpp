#include "jobs/rules/bit_loops.hpp"

#include "core/bit_counting_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "jobs/rules/bit_loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace swarmsift::rules::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint64_t, Block::word_count> word_tag;
constexpr std::size_t word_lanes = hn::MaxLanes(word_tag);
using Words = hn::Vec<decltype(word_tag)>;
using Sums = std::array<Words, levels_at_once>;

HWY_INLINE Words load(const Block& block, std::size_t word) {
  return hn::LoadU(word_tag, &block.words[word]);
}

HWY_INLINE std::uint64_t total(Words sums) { return hn::GetLane(hn::SumOfLanes(word_tag, sums)); }

HWY_INLINE void add_levels(const PackedRows& rows, const Block* inside, const Block* outside,
                           const Block* levels, std::size_t stride, Sums& sums) {
  for (std::size_t b = 0; b < rows.blocks.size(); ++b) {
    const std::size_t place = rows.places[b];
    for (std::size_t w = 0; w < Block::word_count; w += word_lanes) {
      const Words counted =
          hn::AndNot(load(outside[place], w), load(inside[place], w) & load(rows.blocks[b], w));
      HWY_UNROLL(8)
      for (std::size_t level = 0; level < levels_at_once; ++level) {
        sums[level] += hn::PopulationCount(counted & load(levels[level * stride + place], w));
      }
    }
  }
}

// Both counts share a 64-bit lane, which halves the sums across lanes.
void count_levels(const PackedRows& positives, const PackedRows& negatives, const Block* inside,
                  const Block* outside, const Block* levels, std::size_t stride, Counts* out) {
  Sums sums;
  HWY_UNROLL(8)
  for (Words& sum : sums) sum = hn::Zero(word_tag);
  add_levels(negatives, inside, outside, levels, stride, sums);
  HWY_UNROLL(8)
  for (Words& sum : sums) sum = hn::ShiftLeft<32>(sum);
  add_levels(positives, inside, outside, levels, stride, sums);
  HWY_UNROLL(8)
  for (std::size_t level = 0; level < levels_at_once; ++level) {
    const std::uint64_t both = total(sums[level]);
    out[level] = {static_cast<std::uint32_t>(both), static_cast<std::uint32_t>(both >> 32U)};
  }
}

std::size_t count_common(std::span<const Block> a, const Block* b) {
  Words sum = hn::Zero(word_tag);
  for (std::size_t place = 0; place < a.size(); ++place) {
    for (std::size_t w = 0; w < Block::word_count; w += word_lanes) {
      sum += hn::PopulationCount(load(a[place], w) & load(b[place], w));
    }
  }
  return total(sum);
}

HWY_INLINE Words load(const Prefix& prefix, std::size_t place, std::size_t word) {
  return load(prefix.all[place], word) |
         (load(prefix.some[place], word) & load(prefix.chosen[place], word));
}

void keep_between(std::span<Block> rows, Prefix lower, Prefix upper) {
  for (std::size_t place = 0; place < rows.size(); ++place) {
    for (std::size_t w = 0; w < Block::word_count; w += word_lanes) {
      const Words between = hn::AndNot(load(lower, place, w), load(upper, place, w));
      hn::StoreU(load(rows[place], w) & between, word_tag, &rows[place].words[w]);
    }
  }
}

std::uint32_t pack_common(std::span<const Block> a, const Block* b, PackedRows& out) {
  out.blocks.clear();
  out.places.clear();
  out.blocks.reserve(a.size());
  out.places.reserve(a.size());
  Words sum = hn::Zero(word_tag);
  for (std::uint32_t place = 0; place < a.size(); ++place) {
    Block common;
    Words any = hn::Zero(word_tag);
    for (std::size_t w = 0; w < Block::word_count; w += word_lanes) {
      const Words both = load(a[place], w) & load(b[place], w);
      hn::StoreU(both, word_tag, &common.words[w]);
      any |= both;
      sum += hn::PopulationCount(both);
    }
    if (hn::AllTrue(word_tag, any == hn::Zero(word_tag))) continue;
    out.blocks.push_back(common);
    out.places.push_back(place);
  }
  return static_cast<std::uint32_t>(total(sum));
}

void mark_at_most(const std::uint8_t* bins, std::uint8_t mask, std::uint8_t limit,
                  std::span<Block> out) {
  constexpr hn::CappedTag<std::uint8_t, 64> tag;
  constexpr std::size_t lanes = hn::MaxLanes(tag);
  for (Block& block : out) {
    for (std::uint64_t& word : block.words) {
      std::uint64_t above = 0;
      for (std::size_t bit = 0; bit < 64; bit += lanes, bins += lanes) {
        std::uint64_t bits = 0;
        hn::StoreMaskBits(tag, (hn::LoadU(tag, bins) & hn::Set(tag, mask)) > hn::Set(tag, limit),
                          reinterpret_cast<std::uint8_t*>(&bits));
        above |= bits << bit;
      }
      word = ~above;
    }
  }
}

}  // namespace swarmsift::rules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmsift::rules {

HWY_EXPORT(count_levels);
HWY_EXPORT(count_common);
HWY_EXPORT(keep_between);
HWY_EXPORT(pack_common);
HWY_EXPORT(mark_at_most);

void count_levels(const PackedRows& positives, const PackedRows& negatives, const Block* inside,
                  const Block* outside, const Block* levels, std::size_t stride, Counts* out) {
  HWY_DYNAMIC_DISPATCH(count_levels)(positives, negatives, inside, outside, levels, stride, out);
}

std::size_t count_common(std::span<const Block> a, const Block* b) {
  return HWY_DYNAMIC_DISPATCH(count_common)(a, b);
}

void keep_between(std::span<Block> rows, const Prefix& lower, const Prefix& upper) {
  HWY_DYNAMIC_DISPATCH(keep_between)(rows, lower, upper);
}

std::uint32_t pack_common(std::span<const Block> a, const Block* b, PackedRows& out) {
  return HWY_DYNAMIC_DISPATCH(pack_common)(a, b, out);
}

void mark_at_most(const std::uint8_t* bins, std::uint8_t mask, std::uint8_t limit,
                  std::span<Block> out) {
  HWY_DYNAMIC_DISPATCH(mark_at_most)(bins, mask, limit, out);
}

}  // namespace swarmsift::rules
#endif
