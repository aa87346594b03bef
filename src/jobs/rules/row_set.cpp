#include "jobs/rules/row_set.hpp"

#include <algorithm>
#include <functional>

namespace swarmsift::rules {
namespace {

template <class Operation>
RowSet& combine(RowSet& set, const RowSet& other, Operation operation) {
  for (std::size_t place = 0; place < set.blocks.size(); ++place) {
    const Block theirs = other.blocks[place];
    auto& words = set.blocks[place].words;
    std::transform(words.begin(), words.end(), theirs.words.begin(), words.begin(), operation);
  }
  return set;
}

}  // namespace

RowSet RowSet::range(std::size_t size, std::size_t first, std::size_t last) {
  RowSet set{std::vector<Block>(blocks_for(size))};
  for (std::size_t row = first; row < last; row += 64 - row % 64) {
    const std::uint64_t ones = ~std::uint64_t{0} >> (64 - std::min<std::size_t>(last - row, 64));
    set.blocks[row / Block::rows].words[row % Block::rows / 64] = ones << (row % 64);
  }
  return set;
}

RowSet& RowSet::operator&=(const RowSet& other) { return combine(*this, other, std::bit_and()); }

RowSet& RowSet::operator|=(const RowSet& other) { return combine(*this, other, std::bit_or()); }

RowSet& RowSet::operator-=(const RowSet& other) {
  return combine(*this, other, [](std::uint64_t a, std::uint64_t b) { return a & ~b; });
}

std::size_t RowSet::nth(std::size_t rank) const {
  std::size_t place = 0;
  for (;; ++place) {
    const std::size_t members = count_common({&blocks[place], 1}, &blocks[place]);
    if (rank < members) break;
    rank -= members;
  }
  for (std::size_t w = 0;; ++w) {
    for (std::uint64_t word = blocks[place].words[w]; word != 0; word &= word - 1) {
      if (rank-- == 0) return place * Block::rows + 64 * w + std::countr_zero(word);
    }
  }
}

}  // namespace swarmsift::rules
