#include "select/pair_scan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace swarmsift {
namespace {

// The scan compares at most so many words of 64 rows: 10,000 columns of 250 rows.
constexpr double most_scanned_words = 2.5e8;
// With fewer rows, even a clean pair hardly stands out among so many.
constexpr std::size_t fewest_scanned_rows = 100;

/// Rows as bits, with each class that has rows starting on a word of its own.
struct ClassWords {
  explicit ClassWords(const ByteTable& table) {
    std::vector<std::size_t> next_bit;
    for (const std::size_t count : table.class_counts()) {
      next_bit.push_back(64 * words);
      words += (count + 63) / 64;
      if (count > 0) classes.emplace_back(words, 1 / static_cast<double>(count));
    }
    for (const std::uint32_t label : table.labels()) bit_of_row.push_back(next_bit[label]++);
  }

  std::size_t words = 0;
  /// The end of each class's words, and 1 / its rows.
  std::vector<std::pair<std::size_t, double>> classes;
  std::vector<std::size_t> bit_of_row;
};

void mark_upper_half(std::span<const std::uint8_t> column, const ClassWords& layout,
                     std::uint64_t* words) {
  std::vector<std::uint8_t> sorted(column.begin(), column.end());
  const auto middle = sorted.begin() + static_cast<std::ptrdiff_t>(sorted.size() / 2);
  std::nth_element(sorted.begin(), middle, sorted.end());
  // Rows at the median join the smaller side.
  const auto above =
      std::count_if(column.begin(), column.end(), [&](auto cell) { return cell > *middle; });
  const auto below =
      std::count_if(column.begin(), column.end(), [&](auto cell) { return cell < *middle; });
  const int lowest_upper = *middle + (above < below ? 0 : 1);
  for (std::size_t row = 0; row < column.size(); ++row) {
    const std::size_t bit = layout.bit_of_row[row];
    if (column[row] >= lowest_upper) words[bit / 64] |= std::uint64_t{1} << (bit % 64);
  }
}

// Pearson's χ² between the class and a XOR b.
double disagreement_chi_square(const std::uint64_t* a, const std::uint64_t* b,
                               const ClassWords& layout) {
  double total = 0;
  double weighted_squares = 0;
  std::size_t word = 0;
  for (const auto& [end, per_row] : layout.classes) {
    int count = 0;
    for (; word < end; ++word) count += std::popcount(a[word] ^ b[word]);
    total += count;
    weighted_squares += per_row * count * count;
  }
  const double share = total / static_cast<double>(layout.bit_of_row.size());
  return share > 0 && share < 1 ? (weighted_squares - total * share) / (share * (1 - share)) : 0.0;
}

}  // namespace

double chi_square_as_z(double chi_square, double degrees) {
  const double variance = 2 / (9 * degrees);
  return (std::cbrt(chi_square / degrees) - 1 + variance) / std::sqrt(variance);
}

std::vector<double> pair_scores(const ByteTable& table, std::span<const std::uint32_t> candidates,
                                const Allowance& allowance) {
  const ClassWords layout(table);
  std::vector<double> scores(table.columns());
  if (layout.classes.size() < 2 || table.rows() < fewest_scanned_rows) return scores;
  const auto affordable = static_cast<std::size_t>(
      std::sqrt(2 * most_scanned_words / static_cast<double>(layout.words)));
  candidates = candidates.first(std::min(candidates.size(), affordable));
  const std::vector<std::uint64_t> nothing(layout.words);
  std::vector<std::uint64_t> halves(candidates.size() * layout.words);
  std::vector<double> alone;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    mark_upper_half(table.column(candidates[i]), layout, &halves[i * layout.words]);
    alone.push_back(disagreement_chi_square(&halves[i * layout.words], nothing.data(), layout));
  }

  // A pair is credited only with what it adds to its columns on their own.
  std::vector<double> best(candidates.size());
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    allowance.throw_if_cancelled();
    for (std::size_t j = 0; j < i; ++j) {
      const double joint =
          disagreement_chi_square(&halves[i * layout.words], &halves[j * layout.words], layout);
      const double added = joint - alone[i] - alone[j];
      best[i] = std::max(best[i], added);
      best[j] = std::max(best[j], added);
    }
  }
  // The highest of n z-scores is about √(2 ln n) by chance alone.
  const double chance = 2 * std::sqrt(std::log(static_cast<double>(candidates.size()) + 1));
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const double z = chi_square_as_z(best[i], static_cast<double>(layout.classes.size() - 1));
    if (z > chance) scores[candidates[i]] = z;
  }
  return scores;
}

}  // namespace swarmsift
