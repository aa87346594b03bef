#include "jobs/compare/rank_tests.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numeric>

namespace swarmsift {
namespace {

constexpr std::size_t most_pairs_exact = 200;
// Scores are ratios of counts, so closer values differ by rounding alone.
constexpr double tie_tolerance = 1e-12;

std::vector<std::size_t> ascending_order(const std::vector<double>& values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return values[a] < values[b]; });
  return order;
}

// From 1, with ties sharing their mean.
std::vector<double> ranks_of(const std::vector<double>& values) {
  const std::vector<std::size_t> order = ascending_order(values);
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && values[order[end]] - values[order[first]] <= tie_tolerance) ++end;
    for (std::size_t i = first; i < end; ++i)
      ranks[order[i]] = static_cast<double>(first + 1 + end) / 2;
  }
  return ranks;
}

// The chance that ranks with random signs have a positive part of at most `sum`.
double lower_tail(const std::vector<double>& ranks, double sum) {
  if (ranks.size() > most_pairs_exact) {
    const double mean = std::accumulate(ranks.begin(), ranks.end(), 0.0) / 2;
    const double variance = std::inner_product(ranks.begin(), ranks.end(), ranks.begin(), 0.0) / 4;
    return std::erfc((mean - sum) / std::sqrt(2 * variance)) / 2;
  }
  std::vector<double> chance(static_cast<std::size_t>(2 * sum) + 1);  // By twice the sum.
  chance[0] = 1;
  for (const double rank : ranks) {
    const auto step = static_cast<std::size_t>(2 * rank);
    for (std::size_t total = chance.size(); total-- > 0;) {
      chance[total] = (chance[total] + (total >= step ? chance[total - step] : 0)) / 2;
    }
  }
  return std::accumulate(chance.begin(), chance.end(), 0.0);
}

}  // namespace

double wilcoxon_p(const std::vector<double>& a, const std::vector<double>& b) {
  std::vector<double> distances;
  std::vector<bool> is_above;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (std::abs(a[i] - b[i]) <= tie_tolerance) continue;
    distances.push_back(std::abs(a[i] - b[i]));
    is_above.push_back(a[i] > b[i]);
  }
  const std::vector<double> ranks = ranks_of(distances);
  double above = 0;
  double below = 0;
  for (std::size_t i = 0; i < ranks.size(); ++i) (is_above[i] ? above : below) += ranks[i];
  return std::min(1.0, 2 * lower_tail(ranks, std::min(above, below)));
}

std::vector<double> holm_corrected(const std::vector<double>& p) {
  std::vector<double> corrected(p.size());
  auto remaining = static_cast<double>(p.size());
  double highest = 0;
  for (const std::size_t index : ascending_order(p)) {
    highest = std::max(highest, std::min(1.0, remaining-- * p[index]));
    corrected[index] = highest;
  }
  return corrected;
}

Ranking friedman(const std::vector<std::vector<double>>& blocks) {
  const auto n = static_cast<double>(blocks.size());
  const auto k = static_cast<double>(blocks.front().size());
  const double middle = (k + 1) / 2;
  Ranking ranking{.mean_ranks = std::vector<double>(blocks.front().size())};
  double within = 0;
  for (const std::vector<double>& block : blocks) {
    const std::vector<double> ranks = ranks_of(block);
    for (std::size_t j = 0; j < ranks.size(); ++j) {
      ranking.mean_ranks[j] += ranks[j] / n;
      within += (ranks[j] - middle) * (ranks[j] - middle);
    }
  }
  double between = 0;
  for (const double rank : ranking.mean_ranks) between += n * n * (rank - middle) * (rank - middle);
  // (k − 1) · between / within follows χ² with k − 1 degrees of freedom.
  if (within > 0) ranking.p = boost::math::gamma_q((k - 1) / 2, (k - 1) * between / within / 2);
  return ranking;
}

}  // namespace swarmsift
