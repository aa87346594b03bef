#include "jobs/select/sizing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace swarmsift {
namespace {

constexpr std::size_t resamples = 100;
// A small table flatters small subsets. So each doubling of the size is credited with so many rows:
// a little as a rule, and much where features are free.
constexpr double rows_per_doubling = 0.3;
constexpr double rows_per_free_doubling = 4;
// A curve is judged by a Gaussian window of this deviation, in doublings.
constexpr double window = 0.7;
// The first start is the best on most tables, so another must win by so many standard errors.
constexpr double errors_to_win = 0.75;

double doublings(std::size_t size) {
  return std::log2(std::max<double>(static_cast<double>(size), 1));
}

double cost_of(const SizeCurve& curve, std::size_t i, double price) {
  const double credit = price > 0 ? rows_per_doubling : rows_per_free_doubling;
  return price * (curve.costs.empty() ? static_cast<double>(curve.sizes[i]) : curve.costs[i]) -
         credit * doublings(curve.sizes[i]) / static_cast<double>(curve.row_scores[i].size());
}

// The position of the size with the highest mean over these rows, less its cost.
std::size_t peak_of(const SizeCurve& curve, double price, const std::vector<std::size_t>& rows) {
  std::vector<double> worths;
  for (std::size_t i = 0; i < curve.sizes.size(); ++i) {
    double sum = 0;
    for (const std::size_t row : rows) sum += curve.row_scores[i][row];
    worths.push_back(sum / static_cast<double>(rows.size()) - cost_of(curve, i, price));
  }
  return static_cast<std::size_t>(std::ranges::max_element(worths) - worths.begin());
}

std::vector<float> around_peak(const SizeCurve& curve, double price) {
  std::vector<std::size_t> rows(curve.row_scores.front().size());
  std::iota(rows.begin(), rows.end(), 0U);
  const double peak = doublings(curve.sizes[peak_of(curve, price, rows)]);
  std::vector<float> scores(rows.size());
  float total = 0;
  for (std::size_t i = 0; i < curve.sizes.size(); ++i) {
    const auto weight =
        static_cast<float>(std::exp(-std::pow((doublings(curve.sizes[i]) - peak) / window, 2) / 2));
    const auto cost = static_cast<float>(cost_of(curve, i, price));
    for (const std::size_t row : rows) scores[row] += weight * (curve.row_scores[i][row] - cost);
    total += weight;
  }
  for (float& score : scores) score /= total;
  return scores;
}

}  // namespace

std::vector<std::size_t> size_ladder(std::size_t fewest, std::size_t most, std::size_t fineness) {
  std::vector<std::size_t> sizes;
  for (std::size_t size = fewest; size < most; size += std::max<std::size_t>(size / fineness, 1))
    sizes.push_back(size);
  sizes.push_back(most);
  return sizes;
}

void SizeCurve::merge(const SizeCurve& other) {
  for (std::size_t i = 0; i < other.sizes.size(); ++i) {
    const auto place = std::ranges::lower_bound(sizes, other.sizes[i]) - sizes.begin();
    sizes.insert(sizes.begin() + place, other.sizes[i]);
    row_scores.insert(row_scores.begin() + place, other.row_scores[i]);
    values.insert(values.begin() + place, other.values[i]);
    costs.insert(costs.begin() + place, other.costs[i]);
  }
}

double lowest_gain(std::span<const float> scores, std::span<const float> others, double errors) {
  double sum = 0;
  double squares = 0;
  for (std::size_t row = 0; row < scores.size(); ++row) {
    const double difference = scores[row] - others[row];
    sum += difference;
    squares += difference * difference;
  }
  const auto rows = static_cast<double>(scores.size());
  return (sum - errors * std::sqrt(std::max(squares - sum * sum / rows, 0.0))) / rows;
}

std::size_t best_curve(const std::vector<SizeCurve>& curves, double price) {
  const std::vector<float> first = around_peak(curves.front(), price);
  std::vector<double> gains;
  gains.reserve(curves.size());
  for (const SizeCurve& curve : curves)
    gains.push_back(lowest_gain(around_peak(curve, price), first, errors_to_win));
  return static_cast<std::size_t>(std::ranges::max_element(gains) - gains.begin());
}

std::size_t best_size(const SizeCurve& curve, double price, Random& random) {
  std::vector<std::size_t> rows(curve.row_scores.front().size());
  double mean = 0;
  for (std::size_t resample = 0; resample < resamples; ++resample) {
    for (std::size_t& row : rows) row = random.below(rows.size());
    mean += static_cast<double>(curve.sizes[peak_of(curve, price, rows)]) / resamples;
  }
  return std::ranges::min(curve.sizes, {}, [&](std::size_t size) {
    return std::abs(static_cast<double>(size) - mean);
  });
}

}  // namespace swarmsift
