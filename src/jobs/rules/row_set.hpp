#pragma once

#include <bit>
#include <cstddef>
#include <vector>

#include "jobs/rules/bit_loops.hpp"

namespace swarmsift::rules {

/// A set of rows as bits. Sets that are combined have room for the same number of rows.
struct RowSet {
  std::vector<Block> blocks;

  /// The rows from `first` up to `last`, among `size`.
  static RowSet range(std::size_t size, std::size_t first, std::size_t last);

  RowSet& operator&=(const RowSet& other);
  RowSet& operator|=(const RowSet& other);
  RowSet& operator-=(const RowSet& other);

  std::size_t count() const { return count_with(*this); }
  std::size_t count_with(const RowSet& other) const {
    return count_common(blocks, other.blocks.data());
  }
  /// The member that has `rank` members before it.
  std::size_t nth(std::size_t rank) const;

  template <class Visit>
  void for_each(const Visit& visit) const {
    std::size_t first = 0;
    for (const Block& block : blocks) {
      for (std::uint64_t word : block.words) {
        for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
        first += 64;
      }
    }
  }
};

inline RowSet operator&(RowSet a, const RowSet& b) { return std::move(a &= b); }
inline RowSet operator|(RowSet a, const RowSet& b) { return std::move(a |= b); }
inline RowSet operator-(RowSet a, const RowSet& b) { return std::move(a -= b); }

constexpr std::size_t blocks_for(std::size_t rows) {
  return (rows + Block::rows - 1) / Block::rows;
}

}  // namespace swarmsift::rules
