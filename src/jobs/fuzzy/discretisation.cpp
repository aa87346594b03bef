#include "jobs/fuzzy/discretisation.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/numbers.hpp"

namespace swarmsift::fuzzy {
namespace {

// A feature with more values has them pooled, and those of fewer rows left out unless
// even they tell the class.
constexpr std::size_t most_own_levels = 16;
constexpr double fewest_rows_pooled = 5;

struct WeightedValue {
  double value;
  double weight;
};

std::vector<double> tempered_weights(const View& sample) {
  std::vector<double> weights;
  for (const std::size_t count : sample.class_counts()) {
    weights.push_back(tempered(1.0, count));
  }
  return weights;
}

std::vector<double> even_points(double low, double high) {
  std::vector<double> points;
  for (std::size_t place = 0; place < peak_places; ++place) {
    points.push_back(std::lerp(low, high, static_cast<double>(place) / (peak_places - 1)));
  }
  return points;
}

// Each point takes an equal share of the weight that is left, so ties waste no points.
std::vector<double> quantile_points(const std::vector<WeightedValue>& sorted) {
  std::vector<double> points{sorted.front().value};
  double left = 0;
  for (const auto& [value, weight] : sorted) {
    if (value != points.back()) points.push_back(value);
    left += weight;
  }
  if (points.size() <= most_bins) return points;

  points.resize(1);
  double passed = 0;
  for (const auto& [value, weight] : sorted) {
    const auto free = static_cast<double>(most_bins - points.size());
    if (value == points.back()) {
      left -= weight;
    } else if ((passed += weight) * free >= left && free > 1) {
      points.push_back(value);
      left -= std::exchange(passed, 0);
    }
  }
  points.push_back(sorted.back().value);
  return points;
}

std::vector<double> round_cut_points(std::vector<double> points) {
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 2) return points;
  const auto half_gap = [&](std::size_t upper) {
    upper = std::clamp<std::size_t>(upper, 1, points.size() - 1);
    return points[upper] / 2 - points[upper - 1] / 2;
  };
  std::vector<double> cut_points;
  for (std::size_t i = 0; i < points.size(); ++i) {
    cut_points.push_back(round_within(points[i], 0.4 * std::min(half_gap(i), half_gap(i + 1))));
  }
  return cut_points;
}

Discretisation discretise_numbers(const View& sample, const Column& column, Spacing spacing,
                                  const std::vector<double>& weights) {
  std::vector<WeightedValue> sorted;
  sorted.reserve(sample.rows.size());
  for (const std::uint32_t row : sample.rows) {
    if (is_missing(column.cells[row])) continue;
    sorted.push_back({column.cells[row], weights[sample.table.labels()[row]]});
  }
  if (sorted.empty()) return {};
  std::ranges::stable_sort(sorted, {}, &WeightedValue::value);
  Discretisation input{
      .cut_points = round_cut_points(spacing == Spacing::even
                                         ? even_points(sorted.front().value, sorted.back().value)
                                         : quantile_points(sorted)),
      .fill = sorted[sorted.size() / 2].value};
  input.bins = static_cast<std::uint32_t>(input.cut_points.size());
  return input;
}

/// The rows of each class, for each value.
using ValueCounts = std::map<std::size_t, std::map<std::uint32_t, double>>;

// Whether two rows of one rare value agree in class nearer to always than to chance, and far more
// often than luck allows.
bool rare_values_tell_class(const ValueCounts& counts) {
  std::map<std::uint32_t, double> class_rows;
  double all_rows = 0;
  double pairs = 0;
  double agreeing = 0;
  for (const auto& [value, classes] : counts) {
    double rows = 0;
    for (const auto& [label, count] : classes) rows += count;
    if (rows >= fewest_rows_pooled) continue;
    for (const auto& [label, count] : classes) {
      agreeing += count * (count - 1) / 2;
      class_rows[label] += count;
    }
    pairs += rows * (rows - 1) / 2;
    all_rows += rows;
  }
  double chance = 0;
  for (const auto& [label, rows] : class_rows) chance += rows * rows / (all_rows * all_rows);
  const double surplus = agreeing - chance * pairs;
  return surplus > std::max((1 - chance) * pairs / 2, 4 * std::sqrt(chance * (1 - chance) * pairs));
}

Discretisation discretise_categories(const View& sample, const Column& column,
                                     const std::vector<double>& weights) {
  const std::size_t missing = column.categories.size();
  ValueCounts counts;
  for (const std::uint32_t row : sample.rows) {
    const double cell = column.cells[row];
    ++counts[is_missing(cell) ? missing : static_cast<std::size_t>(cell)]
            [sample.table.labels()[row]];
  }
  // Pooled values share a level with the others in which the same class is most over-represented.
  const bool pooled = counts.size() > most_own_levels;
  const bool drops_rare = pooled && !rare_values_tell_class(counts);
  const auto lift = [&](const auto& entry) {
    return entry.second * weights[entry.first] * weights[entry.first];
  };
  Discretisation input{.levels = std::vector(missing + 1, no_level)};
  std::map<std::size_t, std::size_t> pools;
  for (const auto& [value, classes] : counts) {
    double rows = 0;
    for (const auto& [label, count] : classes) rows += count;
    if (drops_rare && rows < fewest_rows_pooled) continue;
    const std::size_t pool = pooled ? std::ranges::max_element(classes, {}, lift)->first : value;
    const std::size_t level = pools.try_emplace(pool, pools.size()).first->second;
    input.levels[value] = static_cast<std::uint8_t>(std::min<std::size_t>(level, no_level));
  }
  input.bins = static_cast<std::uint32_t>(std::min<std::size_t>(pools.size(), no_level));
  return input;
}

// Σ weight² / Σ weight over the classes, which a purer split raises.
double purity(const std::vector<double>& classes) {
  const double total = std::accumulate(classes.begin(), classes.end(), 0.0);
  return total > 1e-9
             ? std::inner_product(classes.begin(), classes.end(), classes.begin(), 0.0) / total
             : 0.0;
}

double relevance_of(const Discretisation& input, const View& sample,
                    const std::vector<double>& weights) {
  const std::vector<double>& cells = sample.table.features()[input.feature].cells;
  const std::size_t classes = weights.size();
  std::vector<double> counts(most_bins * classes);
  std::vector<double> all(classes);
  for (const std::uint32_t row : sample.rows) {
    const std::uint32_t label = sample.table.labels()[row];
    counts[input.bin(cells[row]) * classes + label] += weights[label];
    all[label] += weights[label];
  }
  std::vector<double> inside(classes);
  std::vector<double> outside(classes);
  double best = 0;
  for (std::size_t bin = 0; bin < input.bins; ++bin) {
    for (std::size_t c = 0; c < classes; ++c) {
      inside[c] = counts[bin * classes + c] + (input.is_numeric() ? inside[c] : 0.0);
      outside[c] = all[c] - inside[c];
    }
    best = std::max(best, purity(inside) + purity(outside));
  }
  return best - purity(all);
}

}  // namespace

std::uint8_t Discretisation::bin(double cell) const {
  if (!is_numeric())
    return is_missing(cell) ? levels.back() : levels[static_cast<std::size_t>(cell)];
  const double value = is_missing(cell) ? fill : cell;
  std::size_t nearest = 0;
  for (std::size_t step = most_bins / 2; step > 0; step /= 2) {
    const std::size_t next = std::min(nearest + step, cut_points.size() - 1);
    nearest = next > 0 && value > cut_points[next - 1] / 2 + cut_points[next] / 2 ? next : nearest;
  }
  return static_cast<std::uint8_t>(nearest);
}

Discretisation discretise(const View& sample, std::uint32_t feature, Spacing spacing) {
  const Column& column = sample.table.features()[feature];
  const std::vector<double> weights = tempered_weights(sample);
  Discretisation input = column.kind == ColumnKind::numeric
                             ? discretise_numbers(sample, column, spacing, weights)
                             : discretise_categories(sample, column, weights);
  input.feature = feature;
  if (input.bins > 1) input.relevance = relevance_of(input, sample, weights);
  return input;
}

double round_within(double value, double tolerance) {
  if (std::abs(value) <= tolerance) return 0.0;
  for (int digits = 1; digits < std::numeric_limits<double>::max_digits10; ++digits) {
    const double rounded = with_digits(value, digits);
    if (std::abs(rounded - value) <= tolerance) return rounded;
  }
  return value;
}

}  // namespace swarmsift::fuzzy
