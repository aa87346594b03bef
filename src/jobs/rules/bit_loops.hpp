#pragma once

// The loops over sets of rows in which the learner spends its time. They use the widest vectors of
// the machine, and give the same whole numbers on any.

#include <array>
#include <boost/align/aligned_allocator.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace swarmsift::rules {

/// One bit for each of 512 rows.
struct Block {
  static constexpr std::size_t word_count = 8;
  static constexpr std::size_t rows = 64 * word_count;

  std::array<std::uint64_t, word_count> words{};
};

/// Aligned to cache lines. That makes allocation slow, so it is only for sets that scans read.
using AlignedBlocks = std::vector<Block, boost::alignment::aligned_allocator<Block, 64>>;

/// How many of the rows that a rule should cover, and of those that it should not.
struct Counts {
  std::uint32_t positives = 0;
  std::uint32_t negatives = 0;

  Counts operator+(Counts other) const {
    return {positives + other.positives, negatives + other.negatives};
  }
  Counts operator-(Counts other) const {
    return {positives - other.positives, negatives - other.negatives};
  }
  bool operator==(const Counts&) const = default;
};

/// A set of rows without its empty blocks.
struct PackedRows {
  AlignedBlocks blocks;
  /// Where each block stood.
  std::vector<std::uint32_t> places;
};

/// The rows in `all`, and those in both `some` and `chosen`.
struct Prefix {
  const Block* all = nullptr;
  const Block* some = nullptr;
  const Block* chosen = nullptr;
};

inline constexpr std::size_t levels_at_once = 8;

/// Counts the rows that are in `inside` but not in `outside`, in each of `levels_at_once` sets that
/// lie `stride` blocks apart.
void count_levels(const PackedRows& positives, const PackedRows& negatives, const Block* inside,
                  const Block* outside, const Block* levels, std::size_t stride, Counts* out);

std::size_t count_common(std::span<const Block> a, const Block* b);

/// Keeps the rows that are in `upper` but not in `lower`.
void keep_between(std::span<Block> rows, const Prefix& lower, const Prefix& upper);

/// Packs the rows that are in both sets, and counts them.
std::uint32_t pack_common(std::span<const Block> a, const Block* b, PackedRows& out);

/// The rows whose bin, in the bits of `mask`, is at most `limit`.
void mark_at_most(const std::uint8_t* bins, std::uint8_t mask, std::uint8_t limit,
                  std::span<Block> out);

}  // namespace swarmsift::rules
