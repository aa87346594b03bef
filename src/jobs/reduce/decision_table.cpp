#include "jobs/reduce/decision_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace swarmsift {
namespace {

/// The bits of one word of an object that a subset of attributes looks at.
struct WordMask {
  std::size_t word = 0;
  std::uint64_t bits = 0;
};

/// Groups objects by some of their bits, in a hash table with linear probing. A slot holds half of
/// the hash and an object, whose bits are compared as well, so that a collision changes nothing.
class Grouping {
 public:
  Grouping(const DecisionTable& table, const Subset& attributes)
      : words_(table.words(0)), width_(table.width()), objects_(table.object_count()) {
    std::size_t most_groups = 1;
    for (const std::uint32_t attribute : attributes) {
      const DecisionTable::Place& place = table.place(attribute);
      if (masks_.empty() || masks_.back().word != place.word) masks_.push_back({place.word});
      masks_.back().bits |= std::uint64_t{place.mask} << place.shift;
      most_groups = std::min(most_groups * place.levels, objects_);
    }
    slots_.resize(std::bit_ceil(most_groups * (most_groups < roomy_below ? 4 : 2)));
    shift_ = 64 - std::countr_zero(slots_.size());
  }

  /// Calls `visit` with each object and the first of its group, for as long as it returns true.
  template <class Visit>
  bool all_of(const Visit& visit) {
    // A tall table's slots miss the cache, so a block's are all requested before any is needed.
    for (std::size_t begin = 0; begin < objects_; begin += block) {
      const std::size_t count = std::min(block, objects_ - begin);
      const std::array<std::uint64_t, block> hashes = hash_block(begin, count);
      for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(&slots_[hashes[i] >> shift_]);
      for (std::size_t i = 0; i < count; ++i) {
        const auto object = static_cast<std::uint32_t>(begin + i);
        if (!visit(object, find_or_add(object, hashes[i]))) return false;
      }
    }
    return true;
  }

 private:
  static constexpr std::size_t block = 64;
  static constexpr std::size_t roomy_below = 1U << 14U;

  struct Slot {
    /// 0 while the slot is free.
    std::uint32_t tag = 0;
    std::uint32_t object = 0;
  };

  std::array<std::uint64_t, block> hash_block(std::size_t begin, std::size_t count) const {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    std::array<std::uint64_t, block> hashes{};
    for (const auto& [word, bits] : masks_) {
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t mixed =
            (hashes[i] ^ (words_[(begin + i) * width_ + word] & bits)) * odd;
        hashes[i] = (mixed ^ (mixed >> 32U)) * odd;
      }
    }
    return hashes;
  }

  bool agree(std::size_t one, std::size_t other) const {
    std::uint64_t difference = 0;
    for (const auto& [word, bits] : masks_) {
      difference |= (words_[one * width_ + word] ^ words_[other * width_ + word]) & bits;
    }
    return difference == 0;
  }

  std::uint32_t find_or_add(std::uint32_t object, std::uint64_t hash) {
    const std::uint32_t tag = static_cast<std::uint32_t>(hash) | 1U;
    for (std::size_t at = hash >> shift_;; at = (at + 1) & (slots_.size() - 1)) {
      Slot& slot = slots_[at];
      if (slot.tag == tag && agree(slot.object, object)) return slot.object;
      if (slot.tag != 0) continue;
      slot = {tag, object};
      return object;
    }
  }

  const std::uint64_t* words_;
  std::size_t width_;
  std::size_t objects_;
  std::vector<WordMask> masks_;
  std::vector<Slot> slots_;
  int shift_ = 0;
};

}  // namespace

DecisionTable::DecisionTable(const View& sample, const std::vector<Cuts>& cuts) {
  cells_->rows = sample.rows.size();
  cells_->decisions = sample.labels();
  lay_out(sample.table, cuts);
  pack_rows(sample, cuts);
  merge_equal_rows();
}

Subset DecisionTable::all_attributes() const {
  Subset attributes(attribute_count());
  std::iota(attributes.begin(), attributes.end(), 0U);
  return attributes;
}

void DecisionTable::lay_out(const Table& table, const std::vector<Cuts>& cuts) {
  std::uint32_t word = 0;
  std::uint32_t shift = 0;
  for (std::size_t feature = 0; feature < cuts.size(); ++feature) {
    const Column& column = table.features()[feature];
    const std::size_t values =
        column.kind == ColumnKind::numeric ? cuts[feature].size() + 1 : column.categories.size();
    // The last level is for missing cells.
    const auto levels = static_cast<std::uint32_t>(values + 1);
    const auto bits = static_cast<std::uint32_t>(std::bit_width(std::max(levels - 1, 1U)));
    if (shift + bits > 64) {
      ++word;
      shift = 0;
    }
    cells_->places.push_back({word, shift, UINT32_MAX >> (32 - bits), levels});
    shift += bits;
  }
  cells_->width = word + 1;
}

void DecisionTable::pack_rows(const View& sample, const std::vector<Cuts>& cuts) {
  cells_->words.resize(row_count() * width());
  for (std::size_t feature = 0; feature < cuts.size(); ++feature) {
    const Column& column = sample.table.features()[feature];
    const Place place = cells_->places[feature];
    const Cuts& at = cuts[feature];
    const auto level_of = [&](double cell) -> std::uint64_t {
      if (is_missing(cell)) return place.levels - 1;
      if (column.kind == ColumnKind::categorical) return static_cast<std::uint32_t>(cell);
      return std::lower_bound(at.begin(), at.end(), cell) - at.begin();
    };
    const std::size_t stride = width();
    std::uint64_t* const words = cells_->words.data() + place.word;
    for (std::size_t i = 0; i < sample.rows.size(); ++i) {
      words[i * stride] |= level_of(column.cells[sample.rows[i]]) << place.shift;
    }
  }
}

void DecisionTable::merge_equal_rows() {
  Cells& cells = *cells_;
  const std::vector<std::uint32_t> first = partition(all_attributes());
  cells.weights.resize(first.size());
  for (std::size_t row = 0; row < first.size(); ++row) {
    ++cells.weights[first[row]];
    if (cells.decisions[first[row]] != cells.decisions[row]) cells.decisions[first[row]] = boundary;
  }
  std::size_t objects = 0;
  for (std::size_t row = 0; row < first.size(); ++row) {
    if (first[row] != row) continue;
    for (std::size_t word = 0; word < width(); ++word) {
      cells.words[objects * width() + word] = cells.words[row * width() + word];
    }
    if (cells.decisions[row] != boundary) cells.positive_rows += cells.weights[row];
    cells.decisions[objects] = cells.decisions[row];
    cells.weights[objects++] = cells.weights[row];
  }
  cells.words.resize(objects * width());
  cells.decisions.resize(objects);
  cells.weights.resize(objects);
}

std::vector<std::uint32_t> DecisionTable::partition(const Subset& attributes) const {
  std::vector<std::uint32_t> firsts(object_count());
  Grouping(*this, attributes).all_of([&](std::uint32_t object, std::uint32_t first) {
    firsts[object] = first;
    return true;
  });
  return firsts;
}

bool DecisionTable::suffices(const Subset& attributes) const {
  return Grouping(*this, attributes).all_of([&](std::uint32_t object, std::uint32_t first) {
    return decision(object) == decision(first);
  });
}

std::size_t DecisionTable::positive_rows(const Subset& attributes) const {
  const std::vector<std::uint32_t> first = partition(attributes);
  const std::uint32_t* const decisions = cells_->decisions.data();
  const std::uint32_t* const weights = cells_->weights.data();
  std::vector<std::uint32_t> mixed(first.size());
  for (std::size_t object = 0; object < first.size(); ++object) {
    mixed[first[object]] |= static_cast<std::uint32_t>(decisions[object] == boundary) |
                            (decisions[object] ^ decisions[first[object]]);
  }
  std::size_t rows = 0;
  for (std::size_t object = 0; object < first.size(); ++object) {
    rows += weights[object] * static_cast<std::size_t>(mixed[first[object]] == 0);
  }
  return rows;
}

}  // namespace swarmsift
