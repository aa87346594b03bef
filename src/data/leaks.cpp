#include "data/leaks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

#include "data/copies.hpp"
#include "data/target.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {
namespace {

// A rare class keeps all of its rows, so that it weighs as much as it can.
constexpr std::size_t most_tested_rows = 4000;
constexpr std::size_t least_tested_per_class = 10;
constexpr std::size_t screened_per_class = 16;
// The chance that any column of a table of noise passes.
constexpr double false_alarm_rate = 0.001;

Target strata_of(const TableData& table) {
  return table.values.empty() ? Target(table.labels, table.classes.size())
                              : Target::of_values(table.values).strata();
}

std::vector<Rows> rows_by_stratum(const Target& strata) {
  std::vector<Rows> rows(strata.class_count());
  for (std::uint32_t row = 0; row < strata.size(); ++row) rows[strata.labels()[row]].push_back(row);
  return rows;
}

/// Some random rows of each class that has any, the largest classes first.
std::vector<Rows> rows_of_each_class(const Target& strata, Random& random) {
  std::vector<Rows> classes = rows_by_stratum(strata);
  std::erase_if(classes, [](const Rows& rows) { return rows.empty(); });
  std::ranges::stable_sort(classes, std::greater<>(), &Rows::size);
  const std::size_t most = std::max(most_tested_rows / classes.size(), least_tested_per_class);
  for (Rows& rows : classes) {
    const std::size_t kept = std::min(rows.size(), most);
    for (std::size_t i = 0; i < kept; ++i) {
      std::swap(rows[i], rows[i + random.below(rows.size() - i)]);
    }
    rows.resize(kept);
  }
  return classes;
}

/// Wald and Wolfowitz's runs test. With the rows sorted by a column that tells the class,
/// neighbours seldom differ in class. Ties are in random order, since files are often sorted by it.
class RunsTest {
 public:
  RunsTest(std::span<const Rows> classes, std::size_t most_per_class, Random& random)
      : classes_(static_cast<double>(classes.size())) {
    double alike = 0;
    for (std::uint32_t label = 0; label < classes.size(); ++label) {
      const std::size_t count = std::min(classes[label].size(), most_per_class);
      for (std::size_t i = 0; i < count; ++i) rows_.emplace_back(classes[label][i], label);
      alike += static_cast<double>(count * (count - 1));
    }
    chance_ = 1 - alike / static_cast<double>(rows_.size() * (rows_.size() - 1));
    random.shuffle(rows_);
  }

  /// Whether the class changes at most half as often as by chance.
  bool is_suspect(const Column& column) const {
    const auto [pairs, changes] = count(column);
    return changes <= 1 + chance_ * pairs / 2;
  }

  bool tells_class(const Column& column, std::size_t columns) const {
    const auto [pairs, changes] = count(column);
    // A stray row makes two changes. This allows for a row in a hundred of each class, or a row in
    // a thousand of all, besides the borders between the classes' ranges.
    const double borders = column.kind == ColumnKind::numeric ? classes_ - 1 : 0;
    const double allowed = borders + (0.04 * chance_ + 0.002) * pairs;
    if (changes > allowed || 2 * pairs < static_cast<double>(rows_.size())) return false;
    // Chernoff's bound on the binomial tail, and Bonferroni's on the columns.
    const double share = changes / pairs;
    const double divergence = (share > 0 ? share * std::log(share / chance_) : 0) +
                              (1 - share) * std::log((1 - share) / (1 - chance_));
    return share < chance_ &&
           pairs * divergence > std::log(static_cast<double>(columns) / false_alarm_rate);
  }

 private:
  /// The pairs of neighbours, and those that differ in class. Two categories are no neighbours.
  std::pair<double, double> count(const Column& column) const {
    std::vector<std::pair<double, std::uint32_t>> sorted(rows_.size());
    for (std::uint32_t i = 0; i < sorted.size(); ++i) {
      const double cell = column.cells[rows_[i].first];
      sorted[i] = {is_missing(cell) ? std::numeric_limits<double>::infinity() : cell, i};
    }
    std::ranges::sort(sorted);
    const bool is_ordered = column.kind == ColumnKind::numeric;
    double pairs = 0;
    double changes = 0;
    for (std::size_t i = 1; i < sorted.size(); ++i) {
      if (!is_ordered && sorted[i].first != sorted[i - 1].first) continue;
      ++pairs;
      changes += rows_[sorted[i].second].second != rows_[sorted[i - 1].second].second ? 1 : 0;
    }
    return {pairs, changes};
  }

  /// A row and its class.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> rows_;
  double classes_;
  /// How often two of the rows differ in class.
  double chance_ = 0;
};

// Whether the cells are missing in 99% of one class and filled in 99% of the rest, or the reverse.
bool gaps_tell_a_class(const Column& column, const std::vector<Rows>& classes,
                       std::size_t columns) {
  if (std::ranges::none_of(column.cells, is_missing)) return false;
  std::vector<double> gaps;
  double all_rows = 0;
  for (const Rows& rows : classes) {
    const auto is_gap = [&](std::uint32_t row) { return is_missing(column.cells[row]); };
    gaps.push_back(static_cast<double>(std::ranges::count_if(rows, is_gap)));
    all_rows += static_cast<double>(rows.size());
  }
  const double all_gaps = std::accumulate(gaps.begin(), gaps.end(), 0.0);
  for (std::size_t c = 0; c < classes.size(); ++c) {
    const auto rows = static_cast<double>(classes[c].size());
    const double contrast = gaps[c] / rows - (all_gaps - gaps[c]) / (all_rows - rows);
    // Chance picks the class's rows in fewer than one of (all rows / its rows)^(its rows) ways.
    const double fewer = std::min(rows, all_rows - rows);
    const double surprise = fewer * std::log(all_rows / fewer);
    if (std::abs(contrast) >= 0.98 &&
        surprise > std::log(static_cast<double>(columns) / false_alarm_rate))
      return true;
  }
  return false;
}

constexpr std::size_t most_compared_pairs = 500;
constexpr std::size_t fewest_compared_pairs = 30;
constexpr std::size_t most_compared_columns = 100;
// The mean step to the next row, over the mean distance to a random row of the class. It is
// √(1 − r) for a normal series with autocorrelation r, so this asks for r > 0.9.
constexpr double largest_step_ratio = 0.3;

/// A row whose next row is of its class, and a random row of that class.
using Comparison = std::pair<std::uint32_t, std::uint32_t>;

// Equal neighbours do not count, since copies and a sorted code make many. Nor does a column that
// the file is sorted by.
bool moves_in_small_steps(const Column& column, const std::vector<Comparison>& comparisons) {
  double steps = 0;
  double distances = 0;
  std::size_t rises = 0;
  std::size_t falls = 0;
  for (const auto& [row, stranger] : comparisons) {
    const double step = column.cells[row + 1] - column.cells[row];
    const double distance = column.cells[stranger] - column.cells[row];
    if (step == 0 || is_missing(step) || is_missing(distance)) continue;
    steps += std::abs(step);
    distances += std::abs(distance);
    ++(step > 0 ? rises : falls);
  }
  return std::min(rises, falls) > 0 && rises + falls >= fewest_compared_pairs &&
         steps < largest_step_ratio * distances;
}

}  // namespace

std::vector<Leak> find_leaks(const TableData& table) {
  const std::size_t width = table.features.size();
  std::vector<Leak> leaks(width, Leak::none);
  const Target strata = strata_of(table);
  if (strata.size() == 0) return leaks;
  Random random(0);
  const std::vector<Rows> classes = rows_of_each_class(strata, random);
  if (classes.size() < 2) return leaks;
  // A few rows of two classes clear nearly every column.
  const RunsTest screen({classes.data(), 2}, screened_per_class, random);
  const RunsTest test(classes, SIZE_MAX, random);
  std::ranges::transform(table.features, leaks.begin(), [&](const Column& column) {
    if (is_counter(column)) return Leak::counter;
    if (gaps_tell_a_class(column, classes, width)) return Leak::gaps;
    return screen.is_suspect(column) && test.tells_class(column, width) ? Leak::values : Leak::none;
  });
  return leaks;
}

bool has_alike_neighbours(const TableData& table) {
  const Target strata = strata_of(table);
  const Labels& labels = strata.labels();
  if (labels.size() <= fewest_compared_pairs) return false;
  Random random(0);
  const std::vector<Rows> classes = rows_by_stratum(strata);
  double changes = 0;
  double by_chance = 0;
  std::vector<Comparison> comparisons;
  const std::size_t stride = labels.size() / most_compared_pairs + 1;
  for (std::uint32_t row = 0; row + 1 < labels.size(); ++row) {
    const Rows& same = classes[labels[row]];
    by_chance += 1 - static_cast<double>(same.size()) / static_cast<double>(labels.size());
    if (labels[row + 1] != labels[row]) {
      ++changes;
    } else if (row % stride == 0) {
      comparisons.emplace_back(row, same[random.below(same.size())]);
    }
  }
  if (changes > by_chance / 2) return false;

  std::vector<const Column*> measured;
  for (const Column& column : table.features) {
    if (column.kind == ColumnKind::numeric) measured.push_back(&column);
  }
  const std::size_t count = std::min(measured.size(), most_compared_columns);
  std::size_t smooth = 0;
  for (std::size_t i = 0; i < count; ++i) {
    smooth += moves_in_small_steps(*measured[i * measured.size() / count], comparisons) ? 1 : 0;
  }
  return smooth > 0 && 3 * smooth >= count;
}

}  // namespace swarmsift
