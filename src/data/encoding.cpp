#include "data/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "core/machine.hpp"
#include "core/wording.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

// Squared distances between encoded rows must fit in a float.
constexpr double largest_encoded = 1e15;

// A column is wild if its range is this many times its typical distance from the median. A normal
// one has about 10, and an exponential one under 30.
constexpr double wild_range = 50;
constexpr std::size_t rows_for_wildness = 1000;
// Knots are quantiles at even steps of the normal score, so that a wild column ends up about
// normal.
constexpr int knots_per_side = 10;
constexpr double knots_per_deviation = 4;

double median_in(std::vector<double>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

bool is_wild(const Column& column, const Rows& rows) {
  if (column.kind != ColumnKind::numeric) return false;
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  std::vector<double> values;
  const std::size_t stride = rows.size() / rows_for_wildness + 1;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double cell = column.cells[rows[i]];
    if (is_missing(cell)) continue;
    low = std::min(low, cell);
    high = std::max(high, cell);
    if (stride == 1 || i % stride == 0) values.push_back(cell);
  }
  if (values.empty()) return false;
  const double median = median_in(values);
  for (double& value : values) value = std::abs(value - median);
  std::erase(values, 0.0);
  if (values.empty()) return false;
  const double reach = wild_range * median_in(values);
  // Where a third of the values are far out, they are a second cluster, unless they are one mark.
  const double farthest = std::ranges::max(values);
  const auto far = std::ranges::count_if(
      values, [&](double value) { return 2 * value > reach && value < farthest; });
  return high - low > reach && 3 * far < std::ssize(values);
}

Encoding learn_quantiles(const Column& column, const Rows& rows) {
  std::vector<double> sorted;
  for (const std::uint32_t row : rows) {
    if (!is_missing(column.cells[row])) sorted.push_back(column.cells[row]);
  }
  std::ranges::sort(sorted);
  // Six deviations make the range of an ordinary column.
  Encoding encoding{.fill = sorted[sorted.size() / 2], .unit = 6 * knots_per_deviation};
  for (int step = -knots_per_side; step <= knots_per_side; ++step) {
    const double share = std::erfc(-step / knots_per_deviation / std::numbers::sqrt2) / 2;
    encoding.knots.push_back(sorted[std::lround(share * static_cast<double>(sorted.size() - 1))]);
  }
  encoding.knots.front() = sorted.front();
  encoding.knots.back() = sorted.back();
  return encoding;
}

// Linear between knots. A value that several knots have is at the middle of them.
double position_among(const std::vector<double>& knots, double value) {
  const auto [first, last] =
      std::equal_range(knots.begin(), knots.end(), std::clamp(value, knots.front(), knots.back()));
  const auto position = static_cast<double>(first - knots.begin());
  if (first != last) return position + static_cast<double>(last - first - 1) / 2;
  return position - (*first / 2 - value / 2) / (*first / 2 - first[-1] / 2);
}

Encoding learn_number(const Column& column, const View& view, Scaling scaling) {
  const Rows& rows = view.rows;
  if (scaling == Scaling::automatic) {
    if (is_wild(column, rows)) return learn_quantiles(column, rows);
    scaling = Scaling::minmax;
  }
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  double count = 0;
  for (const std::uint32_t row : rows) {
    const double cell = column.cells[row];
    if (is_missing(cell)) continue;
    low = std::min(low, cell);
    high = std::max(high, cell);
    count += view.table.weight(row);
  }
  if (count == 0) return {};
  if (low == high) return {.fill = low, .offset = low};
  const double range = high - low;
  if (!std::isfinite(range) || (scaling == Scaling::none && range > largest_encoded)) {
    throw InputError(fmt::format("column '{}' runs from {} to {}, which is too wide. Rescale it.",
                                 column.name, low, high));
  }

  // The moments are taken over [0, 1], where they cannot overflow.
  double sum = 0;
  double squares = 0;
  for (const std::uint32_t row : rows) {
    if (is_missing(column.cells[row])) continue;
    const double share = (column.cells[row] - low) / range;
    sum += view.table.weight(row) * share;
    squares += view.table.weight(row) * share * share;
  }
  const double mean = low + range * (sum / count);
  if (scaling == Scaling::none) return {.fill = mean};
  if (scaling == Scaling::minmax) return {.fill = mean, .offset = low, .unit = range};
  const double deviation = std::sqrt(squares / count - (sum / count) * (sum / count));
  return {.fill = mean, .offset = mean, .unit = range * deviation};
}

Encoding learn_categories(const Column& column, const Rows& rows) {
  std::vector<std::size_t> counts(column.categories.size());
  for (const std::uint32_t row : rows) {
    if (!is_missing(column.cells[row])) ++counts[static_cast<std::size_t>(column.cells[row])];
  }
  std::vector<std::uint32_t> levels;
  for (std::uint32_t category = 0; category < counts.size(); ++category) {
    if (counts[category] > 0) levels.push_back(category);
  }
  return {.kind = ColumnKind::categorical, .levels = std::move(levels)};
}

void encode_number(const Column& column, const Rows& rows, const Encoding& encoding,
                   std::span<double> encoded) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double cell = column.cells[rows[i]];
    double value = is_missing(cell) ? encoding.fill : cell;
    if (!encoding.knots.empty()) value = position_among(encoding.knots, value);
    encoded[i] =
        std::clamp((value - encoding.offset) / encoding.unit, -largest_encoded, largest_encoded);
  }
}

// A level's column in each quarter is the value there of a polynomial modulo a prime, which has the
// level's digits as its coefficients: a Reed-Solomon code. Two levels share at most one column, or
// two beyond 251² levels, so they lie nearly as far apart as with a column each.
std::size_t shared_column(std::size_t level, std::size_t quarter) {
  constexpr std::size_t prime = 251;
  static_assert(4 * prime <= most_encoded_columns);
  const std::size_t value =
      level + quarter * (level / prime) + quarter * quarter * (level / prime / prime);
  return quarter * prime + value % prime;
}

void encode_categories(const Column& column, const Rows& rows, const Encoding& encoding,
                       std::size_t first_column, Matrix& encoded) {
  const auto& levels = encoding.levels;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double cell = column.cells[rows[i]];
    if (is_missing(cell)) continue;
    const auto found = std::lower_bound(levels.begin(), levels.end(), cell);
    if (found == levels.end() || *found != cell) continue;
    const auto level = static_cast<std::size_t>(found - levels.begin());
    if (levels.size() <= most_encoded_columns) {
      encoded(i, first_column + level) = 1.0;
      continue;
    }
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      encoded(i, first_column + shared_column(level, quarter)) = 0.5;
    }
  }
}

}  // namespace

std::vector<Encoding> learn_encodings(const View& training, const Subset& features,
                                      Scaling scaling) {
  std::vector<Encoding> encodings;
  encodings.reserve(features.size());
  for (const std::uint32_t feature : features) {
    const Column& column = training.table.features()[feature];
    encodings.push_back(column.kind == ColumnKind::numeric
                            ? learn_number(column, training, scaling)
                            : learn_categories(column, training.rows));
  }
  return encodings;
}

Subset wild_features(const View& view, const Subset& features) {
  Subset wild = features;
  std::erase_if(wild,
                [&](auto feature) { return !is_wild(view.table.features()[feature], view.rows); });
  return wild;
}

std::size_t encoded_width(const std::vector<Encoding>& encodings) {
  std::size_t width = 0;
  for (const Encoding& encoding : encodings) width += encoding.width();
  // Features that were missing in every training row leave one constant column.
  return std::max<std::size_t>(width, 1);
}

void check_encoding_fits(const Table& table, const Subset& features, std::size_t rows) {
  static const std::size_t limit = memory_limit();
  const auto width_of = [&](std::uint32_t feature) {
    return std::clamp<std::size_t>(std::min(table.features()[feature].categories.size(), rows), 1,
                                   most_encoded_columns);
  };
  std::size_t width = 0;
  for (const std::uint32_t feature : features) width += width_of(feature);
  // The solver and the model need as much again.
  if (width == features.size() || 2 * rows * width * sizeof(double) <= limit) return;
  throw InputError(fmt::format(
      "the categories make {}, and {} of them do not fit in memory. Leave out columns with many "
      "categories, such as '{}', with --ignore.",
      counted(width, "column"), counted(rows, "row"),
      table.features()[std::ranges::max(features, {}, width_of)].name));
}

Matrix encode(const View& sample, const Subset& features, const std::vector<Encoding>& encodings) {
  check_encoding_fits(sample.table, features, sample.rows.size());
  Matrix encoded(sample.rows.size(), encoded_width(encodings));
  std::size_t next = 0;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Column& column = sample.table.features()[features[i]];
    if (encodings[i].kind == ColumnKind::numeric) {
      encode_number(column, sample.rows, encodings[i], encoded.column(next));
    } else {
      encode_categories(column, sample.rows, encodings[i], next, encoded);
    }
    next += encodings[i].width();
  }
  return encoded;
}

double auto_gamma(const Matrix& rows, std::span<const double> weights) {
  const std::vector<double> ones(weights.empty() ? rows.rows() : 0, 1.0);
  if (weights.empty()) weights = ones;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  double variance = 0;
  for (std::size_t c = 0; c < rows.columns(); ++c) {
    const std::span<const double> cells = rows.column(c);
    const double mean =
        std::inner_product(cells.begin(), cells.end(), weights.begin(), 0.0) / total;
    double squares = 0;
    for (std::size_t row = 0; row < cells.size(); ++row)
      squares += weights[row] * (cells[row] - mean) * (cells[row] - mean);
    variance += squares / total;
  }
  return variance > 1e-30 ? 1.0 / variance : 1.0;
}

}  // namespace swarmsift
