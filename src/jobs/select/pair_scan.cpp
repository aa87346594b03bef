#include "jobs/select/pair_scan.hpp"

#include <algorithm>
#include <cmath>

#include "jobs/select/pair_loops.hpp"

namespace swarmsift {
namespace {

// The scan compares at most so many words of 32 rows: 11,000 columns of 250 rows.
constexpr double most_scanned_words = 5e8;
// With fewer rows, even a clean pair hardly stands out among so many.
constexpr std::size_t fewest_scanned_rows = 100;

/// The lowest cell of the column's upper half. Rows at the median join the smaller side.
float lowest_upper(std::span<const float> column) {
  std::vector<float> sorted(column.begin(), column.end());
  const auto middle = sorted.begin() + static_cast<std::ptrdiff_t>(sorted.size() / 2);
  std::nth_element(sorted.begin(), middle, sorted.end());
  const auto above = std::ranges::count_if(column, [&](auto cell) { return cell > *middle; });
  const auto below = std::ranges::count_if(column, [&](auto cell) { return cell < *middle; });
  return above < below ? *middle : std::nextafter(*middle, HUGE_VALF);
}

std::size_t words_for(std::size_t rows) { return (rows + 31) / 32; }

std::size_t affordable_columns(const Columns& table) {
  std::size_t words = 0;
  for (const std::size_t count : table.strata.class_counts()) words += words_for(count);
  return static_cast<std::size_t>(std::sqrt(2 * most_scanned_words / static_cast<double>(words)));
}

/// Which rows lie in the upper half of each candidate.
BitColumns halves_of(const Columns& table, std::span<const std::uint32_t> candidates) {
  BitColumns halves{.rows = table.rows()};
  std::size_t words = 0;
  std::vector<std::size_t> next_bit;
  for (const std::size_t count : table.strata.class_counts()) {
    next_bit.push_back(32 * words);
    words += words_for(count);
    if (count > 0) halves.classes.push_back({words, 1 / static_cast<float>(count)});
  }
  std::vector<std::size_t> bit_of_row;
  for (const std::uint32_t label : table.strata.labels()) bit_of_row.push_back(next_bit[label]++);

  halves.stride = (candidates.size() / BitColumns::block + 1) * BitColumns::block;
  halves.words.resize(words * halves.stride);
  for (std::size_t place = 0; place < candidates.size(); ++place) {
    const std::span<const float> column = table[candidates[place]];
    const float lowest = lowest_upper(column);
    for (std::size_t row = 0; row < column.size(); ++row) {
      const std::size_t bit = bit_of_row[row];
      halves.words[bit / 32 * halves.stride + place] |= (column[row] >= lowest ? 1U : 0U)
                                                        << (bit % 32);
    }
  }
  return halves;
}

}  // namespace

double chi_square_as_z(double chi_square, double degrees) {
  const double variance = 2 / (9 * degrees);
  return (std::cbrt(chi_square / degrees) - 1 + variance) / std::sqrt(variance);
}

std::vector<double> pair_scores(const Columns& table, std::span<const std::uint32_t> candidates,
                                const Allowance& allowance) {
  std::vector<double> scores(table.count());
  if (table.rows() < fewest_scanned_rows) return scores;
  candidates = candidates.first(std::min(candidates.size(), affordable_columns(table)));
  const BitColumns halves = halves_of(table, candidates);
  if (halves.classes.size() < 2) return scores;

  std::vector<std::uint32_t> other(halves.classes.back().end_word);
  std::vector<float> alone(halves.stride);
  std::vector<float> joint(halves.stride);
  chi_squares(halves, other.data(), candidates.size(), alone.data());
  std::vector<std::int32_t> best(candidates.size());
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    allowance.throw_if_cancelled();
    for (std::size_t w = 0; w < other.size(); ++w) other[w] = halves.words[w * halves.stride + i];
    chi_squares(halves, other.data(), i, joint.data());
    credit_pairs(i, joint.data(), alone.data(), best.data());
  }
  // The highest z-score of n² pairs is about √(2 ln n²) by chance alone.
  const double chance = 2 * std::sqrt(std::log(static_cast<double>(candidates.size()) + 1));
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const double z =
        chi_square_as_z(best[i] / 16.0, static_cast<double>(halves.classes.size() - 1));
    if (z > chance) scores[candidates[i]] = z;
  }
  return scores;
}

}  // namespace swarmsift
