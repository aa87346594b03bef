#include "select/pair_scan.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace swarmsift {
namespace {

// The scan compares at most so many words of 32 rows: 11,000 columns of 250 rows.
constexpr double most_scanned_words = 5e8;
// With fewer rows, even a clean pair hardly stands out among so many.
constexpr std::size_t fewest_scanned_rows = 100;

// Unlike std::popcount, compilers vectorise this on any processor.
std::uint32_t ones_in(std::uint32_t word) {
  word -= (word >> 1U) & 0x55555555U;
  word = (word & 0x33333333U) + ((word >> 2U) & 0x33333333U);
  word = (word + (word >> 4U)) & 0x0F0F0F0FU;
  word += word >> 8U;
  return (word + (word >> 16U)) & 0x3FU;
}

/// For some columns, which rows lie above the median, as bits. Each class starts on a new word.
class Halves {
 public:
  explicit Halves(const ByteTable& table) {
    std::vector<std::size_t> next_bit;
    for (const std::size_t count : table.class_counts()) {
      next_bit.push_back(32 * words_.size());
      words_.resize(words_.size() + (count + 31) / 32);
      if (count > 0) classes_.emplace_back(words_.size(), 1 / static_cast<float>(count));
    }
    for (const std::uint32_t label : table.labels()) bit_of_row_.push_back(next_bit[label]++);
  }

  std::size_t words() const { return words_.size(); }
  std::size_t classes() const { return classes_.size(); }

  void add(std::span<const std::uint8_t> column) {
    std::vector<std::uint8_t> sorted(column.begin(), column.end());
    const auto middle = sorted.begin() + static_cast<std::ptrdiff_t>(sorted.size() / 2);
    std::nth_element(sorted.begin(), middle, sorted.end());
    // Rows at the median join the smaller side.
    const auto above =
        std::count_if(column.begin(), column.end(), [&](auto cell) { return cell > *middle; });
    const auto below =
        std::count_if(column.begin(), column.end(), [&](auto cell) { return cell < *middle; });
    const int lowest_upper = *middle + (above < below ? 0 : 1);
    for (auto& of_columns : words_) of_columns.push_back(0);
    for (std::size_t row = 0; row < column.size(); ++row) {
      const std::size_t bit = bit_of_row_[row];
      if (column[row] >= lowest_upper) words_[bit / 32].back() |= 1U << (bit % 32);
    }
  }

  /// For each of the first `count` columns, Pearson's χ² between the class and that column XOR
  /// `other`, or that column alone.
  std::vector<float> chi_squares(std::size_t count, std::optional<std::size_t> other) const {
    std::vector<float> totals(count);
    std::vector<float> squares(count);
    std::vector<std::int32_t> ones;
    std::size_t word = 0;
    for (const auto& of_class : classes_) {
      ones.assign(count, 0);
      for (; word < of_class.first; ++word) {
        const std::uint32_t* bits = words_[word].data();
        const std::uint32_t flip = other ? bits[*other] : 0;
        for (std::size_t c = 0; c < count; ++c)
          ones[c] += static_cast<std::int32_t>(ones_in(bits[c] ^ flip));
      }
      const float per_row = of_class.second;
      for (std::size_t c = 0; c < count; ++c) {
        const auto value = static_cast<float>(ones[c]);
        totals[c] += value;
        squares[c] += per_row * value * value;
      }
    }
    const auto rows = static_cast<float>(bit_of_row_.size());
    for (std::size_t c = 0; c < count; ++c) {
      const float share = totals[c] / rows;
      squares[c] = (squares[c] - totals[c] * share) / (share * (1 - share) + 1e-4F);
    }
    return squares;
  }

 private:
  /// By word, then by column.
  std::vector<std::vector<std::uint32_t>> words_;
  /// The end of each class's words, and 1 / its rows.
  std::vector<std::pair<std::size_t, float>> classes_;
  std::vector<std::size_t> bit_of_row_;
};

}  // namespace

double chi_square_as_z(double chi_square, double degrees) {
  const double variance = 2 / (9 * degrees);
  return (std::cbrt(chi_square / degrees) - 1 + variance) / std::sqrt(variance);
}

std::vector<double> pair_scores(const ByteTable& table, std::span<const std::uint32_t> candidates,
                                const Allowance& allowance) {
  Halves halves(table);
  std::vector<double> scores(table.columns());
  if (halves.classes() < 2 || table.rows() < fewest_scanned_rows) return scores;
  const auto affordable = static_cast<std::size_t>(
      std::sqrt(2 * most_scanned_words / static_cast<double>(halves.words())));
  candidates = candidates.first(std::min(candidates.size(), affordable));
  for (const std::uint32_t column : candidates) halves.add(table.column(column));

  // A pair is credited only with what it adds to its columns on their own. Whole numbers, in
  // sixteenths, let the maxima be vectorised.
  const std::vector<float> alone = halves.chi_squares(candidates.size(), std::nullopt);
  std::vector<std::int32_t> best(candidates.size());
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    allowance.throw_if_cancelled();
    const std::vector<float> joint = halves.chi_squares(i, i);
    std::int32_t highest = 0;
    for (std::size_t j = 0; j < i; ++j) {
      const auto added = static_cast<std::int32_t>(16 * (joint[j] - alone[i] - alone[j]));
      highest = std::max(highest, added);
      best[j] = std::max(best[j], added);
    }
    best[i] = highest;
  }
  // The highest of n z-scores is about √(2 ln n) by chance alone.
  const double chance = 2 * std::sqrt(std::log(static_cast<double>(candidates.size()) + 1));
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const double z = chi_square_as_z(best[i] / 16.0, static_cast<double>(halves.classes() - 1));
    if (z > chance) scores[candidates[i]] = z;
  }
  return scores;
}

}  // namespace swarmsift
