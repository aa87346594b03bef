#include "data/copies.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "core/numbers.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {
namespace {

// Fewer different rows are the cells of a contingency table, and cannot be split twice over.
constexpr std::size_t fewest_distinct_rows = 10;
// Half as many will do if they have far more columns than a contingency table would.
constexpr std::size_t columns_for_each_of_few = 2;
constexpr std::size_t rows_for_rates = 2000;
constexpr std::size_t most_probed_rows = 200;
// In a coarse table, at most so many of the rows that occur twice, and of those that occur more
// often, have no near miss.
constexpr double lone_pairs_by_chance = 0.2;
constexpr double lone_crowds_by_chance = 0.05;

/// The rows of a table, then those of a second one if there is one, without the counters.
class StackedRows {
 public:
  StackedRows(const Table& upper, const Table* lower)
      : upper_(upper), lower_(lower), size_(upper.row_count() + (lower ? lower->row_count() : 0)) {
    for (const std::uint32_t feature : upper.all_features()) {
      if (!is_counter(upper.features()[feature])) features_.push_back(feature);
    }
  }

  std::size_t size() const { return size_; }
  std::size_t width() const { return features_.size(); }
  /// A table has one bit pattern for each value, that of a missing cell included.
  std::uint64_t cell(std::size_t row, std::size_t column) const {
    const std::size_t height = upper_.row_count();
    const Column& source = (row < height ? upper_ : *lower_).features()[features_[column]];
    return std::bit_cast<std::uint64_t>(source.cells[row < height ? row : row - height]);
  }
  std::uint32_t label(std::size_t row) const {
    const std::size_t height = upper_.row_count();
    return row < height ? upper_.labels()[row] : lower_->labels()[row - height];
  }

  std::size_t class_count() const {
    return std::max(
        {std::size_t{1}, upper_.classes().size(), lower_ ? lower_->classes().size() : 0});
  }
  bool is_blank(std::size_t row) const {
    for (std::size_t column = 0; column < width(); ++column) {
      const auto value = std::bit_cast<double>(cell(row, column));
      if (!is_missing(value) && value != 0) return false;
    }
    return true;
  }

 private:
  const Table& upper_;
  const Table* lower_;
  std::size_t size_;
  Subset features_;
};

/// A hash of each third of a row's cells. Rows that differ in at most two cells share a third.
using Thirds = std::array<std::uint64_t, 3>;

std::uint64_t mixed(std::uint64_t hash, std::uint64_t bits) {
  hash ^= bits;
  hash = (hash ^ hash >> 32U) * 0x9E3779B97F4A7C15;
  return (hash ^ hash >> 29U) * 0xBF58476D1CE4E5B9;
}

std::vector<Thirds> hash_thirds(const StackedRows& rows) {
  std::vector<Thirds> hashes(rows.size(), {1, 2, 3});
  for (std::size_t column = 0; column < rows.width(); ++column) {
    for (std::size_t row = 0; row < hashes.size(); ++row) {
      std::uint64_t& hash = hashes[row][column % 3];
      hash = mixed(hash, rows.cell(row, column));
    }
  }
  return hashes;
}

Rows first_equal_rows(const std::vector<Thirds>& hashes) {
  constexpr std::uint32_t vacant = UINT32_MAX;
  Rows slots(2 * hashes.size() + 1, vacant);
  Rows firsts(hashes.size());
  for (std::uint32_t row = 0; row < hashes.size(); ++row) {
    const auto [a, b, c] = hashes[row];
    std::size_t slot = mixed(mixed(a, b), c) % slots.size();
    while (slots[slot] != vacant && hashes[slots[slot]] != hashes[row]) {
      slot = (slot + 1) % slots.size();
    }
    if (slots[slot] == vacant) slots[slot] = row;
    firsts[row] = slots[slot];
  }
  return firsts;
}

double pairs_among(std::size_t count) {
  return static_cast<double>(count) * (static_cast<double>(count) - 1) / 2;
}

/// Tells copies from rows that repeat by chance.
class Repeats {
 public:
  explicit Repeats(const StackedRows& rows)
      : rows_(rows),
        hashes_(hash_thirds(rows)),
        firsts_(first_equal_rows(hashes_)),
        counts_(rows.size()) {
    std::vector<std::size_t> in_same_class(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      ++counts_[firsts_[row]];
      if (rows.label(row) == rows.label(firsts_[row])) ++in_same_class[firsts_[row]];
    }
    for (const std::size_t count : in_same_class) common_factor_ = std::gcd(common_factor_, count);
    if (common_factor_ == 1) release_natural_crowds();
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
      if (counts_[row] > 0) distinct_.push_back(row);
      if (counts_[row] > 1) repeated_.push_back(row);
      equal_pairs_ += pairs_among(counts_[row]);
    }
  }

  Rows originals() && {
    if (!are_copies()) std::iota(firsts_.begin(), firsts_.end(), 0U);
    return std::move(firsts_);
  }

 private:
  // Rows of zeros and gaps are common by nature, and so is one row that dwarfs all other repeats.
  void release_natural_crowds() {
    std::array<std::size_t, 2> largest{};
    std::ranges::partial_sort_copy(counts_, largest, std::greater<>());
    std::vector<bool> is_natural(counts_.size());
    for (std::uint32_t row = 0; row < counts_.size(); ++row) {
      is_natural[row] =
          counts_[row] > 1 && (counts_[row] >= 10 * largest[1] || rows_.is_blank(row));
      if (!is_natural[firsts_[row]]) continue;
      firsts_[row] = row;
      counts_[row] = 1;
    }
  }

  // Whether independent columns would make far fewer pairs of these rows equal.
  bool exceeds_chance(const Rows& rows, double equal_pairs, std::vector<double>& rates) const {
    double by_chance = pairs_among(rows.size());
    for (std::size_t column = 0; column < rows_.width(); ++column) {
      const double least = equal_pairs / pairs_among(rows.size());
      by_chance *= rates.emplace_back(std::max(agreement_rate(rows, column), least));
    }
    return equal_pairs > 2 * by_chance + 4 * std::sqrt(by_chance);
  }

  // In an oversampled class nearly every row repeats, while in some other class most stand once.
  bool has_oversampled_class() const {
    std::vector<Rows> classes(rows_.class_count());
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
      if (rows_.label(row) != no_label) classes[rows_.label(row)].push_back(row);
    }
    bool has_repeating = false;
    bool has_varied = false;
    for (const Rows& rows : classes) {
      std::unordered_map<std::uint32_t, std::size_t> sets;
      for (const std::uint32_t row : rows) ++sets[firsts_[row]];
      if (sets.size() < fewest_distinct_rows) continue;
      std::size_t singles = 0;
      double pairs = 0;
      for (const auto& [first, count] : sets) {
        singles += count == 1 ? 1 : 0;
        pairs += pairs_among(count);
      }
      std::vector<double> rates;
      has_varied = has_varied || 2 * singles > sets.size();
      has_repeating =
          has_repeating || (5 * singles < sets.size() && exceeds_chance(rows, pairs, rates));
    }
    return has_repeating && has_varied;
  }

  bool are_copies() {
    const bool is_wide = rows_.width() > columns_for_each_of_few * distinct_.size();
    if (repeated_.empty() || distinct_.size() < fewest_distinct_rows / (is_wide ? 2 : 1))
      return false;
    // Chance does not repeat every row an even number of times, say.
    if (common_factor_ > 1 || has_oversampled_class()) return true;
    Rows all = positions_below(rows_.size());
    if (!exceeds_chance(all, equal_pairs_, rates_)) return false;
    // Columns that depend on each other make far more. But a row that chance draws twice has near
    // misses that together are several times as likely, so it seldom lacks them all.
    Random random(0);
    random.shuffle(repeated_);
    repeated_.resize(std::min(repeated_.size(), most_probed_rows));
    double lone = 0;
    double most_lone = 0;
    for (const std::uint32_t row : repeated_) {
      lone += has_near_miss(row) ? 0 : 1;
      most_lone += counts_[row] == 2 ? lone_pairs_by_chance : lone_crowds_by_chance;
    }
    return lone > most_lone + 1.5 * std::sqrt(most_lone);
  }

  double equal_rate() const { return equal_pairs_ / pairs_among(rows_.size()); }

  /// The share of the pairs of rows that agree in the column.
  double agreement_rate(const Rows& rows, std::size_t column) const {
    std::vector<std::uint64_t> cells(std::min(rows.size(), rows_for_rates));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = rows_.cell(rows[i * rows.size() / cells.size()], column);
    }
    std::ranges::sort(cells);
    double pairs = 0;
    double run = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
      run = cells[i] == cells[i - 1] ? run + 1 : 0;
      pairs += run;
    }
    return pairs / pairs_among(cells.size());
  }

  // A near miss differs in one cell, or in two of yes-or-no columns, as dummies of one category do.
  // To differ in a column that only equal rows agree in is to miss by far.
  bool is_near_miss(std::uint32_t one, std::uint32_t other) const {
    constexpr double rate_of_two_values = 0.45;
    int halves = 0;
    for (std::size_t column = 0; column < rows_.width() && halves <= 2; ++column) {
      if (rows_.cell(one, column) == rows_.cell(other, column)) continue;
      if (rates_[column] < 2 * equal_rate()) return false;
      halves += rates_[column] > rate_of_two_values ? 1 : 2;
    }
    return halves == 1 || halves == 2;
  }

  bool has_near_miss(std::uint32_t row) const {
    const Thirds own = hashes_[row];
    return std::ranges::any_of(distinct_, [&](std::uint32_t other) {
      const auto [a, b, c] = hashes_[other];
      return (a == own[0] || b == own[1] || c == own[2]) && is_near_miss(row, other);
    });
  }

  const StackedRows& rows_;
  std::vector<Thirds> hashes_;
  Rows firsts_;
  /// The size of each set of equal rows, at its first row.
  std::vector<std::size_t> counts_;
  /// The first row of each set of equal rows, and of each set of several.
  Rows distinct_;
  Rows repeated_;
  double equal_pairs_ = 0;
  std::size_t common_factor_ = 0;
  std::vector<double> rates_;
};

}  // namespace

const Rows& originals_of(const Table& table) {
  Table::Originals& originals = *table.originals_;
  std::call_once(originals.once,
                 [&] { originals.rows = Repeats(StackedRows(table, nullptr)).originals(); });
  return originals.rows;
}

std::size_t copy_count(const Table& table) {
  const Rows& originals = originals_of(table);
  std::size_t copies = 0;
  for (std::size_t row = 0; row < originals.size(); ++row) copies += originals[row] != row ? 1 : 0;
  return copies;
}

Rows without_copies_of(const Table& training, const View& test) {
  const Rows originals = Repeats(StackedRows(training, &test.table)).originals();
  const std::size_t height = training.row_count();
  Rows rows = test.rows;
  std::erase_if(rows, [&](std::uint32_t row) { return originals[height + row] < height; });
  return rows;
}

bool is_counter(const Column& column) {
  constexpr std::size_t fewest_rows = 20;
  const std::vector<double>& cells = column.cells;
  const auto is_whole = [](double cell) { return cell == std::floor(cell); };
  if (column.kind != ColumnKind::numeric || cells.size() < fewest_rows ||
      !std::ranges::all_of(cells, is_whole)) {
    return false;
  }
  if (std::ranges::adjacent_find(cells, std::greater_equal<>()) == cells.end() ||
      std::ranges::adjacent_find(cells, std::less_equal<>()) == cells.end()) {
    return true;
  }
  // Shuffled, it still fills much of its range, and takes no value twice.
  const auto [low, high] = std::ranges::minmax(cells);
  if (!(high - low < 2.0 * static_cast<double>(cells.size()))) return false;
  std::vector<bool> taken(2 * cells.size());
  for (const double cell : cells) {
    const auto place = static_cast<std::size_t>(cell - low);
    if (taken[place]) return false;
    taken[place] = true;
  }
  return true;
}

}  // namespace swarmsift
