#include "jobs/select/relief.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "swarms/subset_search.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t most_probes = 800;
constexpr std::size_t neighbours_per_side = 10;
constexpr std::size_t narrowing = 3;
constexpr std::size_t fewest_columns_for_nearness = 16;

/// A distance in the high half and a row in the low, so that ties sort alike everywhere.
using Neighbour = std::uint64_t;

// Compilers turn this loop into the processor's sum of absolute differences.
std::uint32_t manhattan(const std::uint8_t* a, const std::uint8_t* b, std::size_t count) {
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += static_cast<std::uint32_t>(std::abs(a[i] - b[i]));
  return sum;
}

void keep_if_near(std::vector<Neighbour>& nearest, Neighbour candidate) {
  if (nearest.size() == neighbours_per_side) {
    if (candidate > nearest.back()) return;
    nearest.pop_back();
  }
  nearest.insert(std::upper_bound(nearest.begin(), nearest.end(), candidate), candidate);
}

// Each column's summed distance from the probe to these rows.
std::vector<std::uint16_t> gaps_to(const std::vector<Neighbour>& neighbours, std::size_t probe,
                                   const std::vector<std::uint8_t>& cells, std::size_t columns) {
  std::vector<std::uint16_t> gaps(columns);
  const std::uint8_t* own = &cells[probe * columns];
  for (const Neighbour neighbour : neighbours) {
    const std::uint8_t* other = &cells[static_cast<std::uint32_t>(neighbour) * columns];
    for (std::size_t c = 0; c < columns; ++c)
      gaps[c] += static_cast<std::uint16_t>(std::abs(own[c] - other[c]));
  }
  return gaps;
}

std::vector<double> relief_pass(const ByteTable& table, const std::vector<std::uint8_t>& cells,
                                std::span<const std::uint32_t> nearness,
                                const Allowance& allowance) {
  const std::vector<std::uint8_t> places = table.by_rows(nearness);
  const std::size_t width = nearness.size();
  const std::size_t probes = std::min(most_probes, table.rows());
  std::vector<float> sums(table.columns());
  std::vector<float> squares(table.columns());
  for (std::size_t p = 0; p < probes; ++p) {
    allowance.throw_if_cancelled();
    const std::size_t probe = p * table.rows() / probes;
    std::vector<Neighbour> hits;
    std::vector<Neighbour> misses;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (row == probe) continue;
      const Neighbour distance = manhattan(&places[probe * width], &places[row * width], width);
      keep_if_near(table.labels()[row] == table.labels()[probe] ? hits : misses,
                   distance << 32U | row);
    }
    if (hits.empty() || misses.empty()) continue;
    const auto to_hits = gaps_to(hits, probe, cells, table.columns());
    const auto to_misses = gaps_to(misses, probe, cells, table.columns());
    const float per_hit = 1 / static_cast<float>(hits.size());
    const float per_miss = 1 / static_cast<float>(misses.size());
    for (std::size_t c = 0; c < table.columns(); ++c) {
      const float margin = per_miss * to_misses[c] - per_hit * to_hits[c];
      sums[c] += margin;
      squares[c] += margin * margin;
    }
  }
  std::vector<double> scores(table.columns());
  for (std::size_t c = 0; c < scores.size(); ++c) {
    const double spread =
        squares[c] - static_cast<double>(sums[c]) * sums[c] / static_cast<double>(probes);
    scores[c] = sums[c] / std::sqrt(std::max(spread, 0.0) + 1);
  }
  return scores;
}

}  // namespace

std::vector<double> relief_scores(const ByteTable& table, const Allowance& allowance) {
  Order columns(table.columns());
  std::iota(columns.begin(), columns.end(), 0U);
  const std::vector<std::uint8_t> cells = table.by_rows(columns);
  std::vector<double> means(table.columns());
  double passes = 0;
  std::size_t kept = table.columns();
  do {
    const std::vector<double> scores =
        relief_pass(table, cells, std::span(columns).first(kept), allowance);
    ++passes;
    for (std::size_t c = 0; c < means.size(); ++c) means[c] += (scores[c] - means[c]) / passes;
    columns = order_by(scores);
    kept /= narrowing;
  } while (kept >= fewest_columns_for_nearness);
  return means;
}

}  // namespace swarmsift
