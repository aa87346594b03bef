#include "jobs/select/relevance.hpp"

#include <algorithm>
#include <map>

#include "jobs/select/byte_table.hpp"
#include "jobs/select/pair_scan.hpp"
#include "jobs/select/relief.hpp"
#include "swarms/subset_search.hpp"

namespace swarmsift {
namespace {

constexpr double no_evidence = -10.0;
constexpr std::size_t many_categories = 32;

// The rows times the share of the variance that lies between classes follows χ² by chance.
double f_test_score(const ByteTable& table, std::size_t column) {
  const auto cells = table.column(column);
  std::vector<std::uint64_t> sums(table.class_counts().size());
  std::uint64_t squares = 0;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    sums[table.labels()[row]] += cells[row];
    squares += cells[row] * cells[row];
  }
  double total = 0;
  double explained = 0;
  double degrees = -1;
  for (std::size_t c = 0; c < sums.size(); ++c) {
    if (table.class_counts()[c] == 0) continue;
    const auto sum = static_cast<double>(sums[c]);
    total += sum;
    explained += sum * sum / static_cast<double>(table.class_counts()[c]);
    ++degrees;
  }
  const auto rows = static_cast<double>(cells.size());
  const double variation = static_cast<double>(squares) - total * total / rows;
  if (degrees < 1 || variation < 0.25) return no_evidence;
  return chi_square_as_z(rows * (explained - total * total / rows) / variation, degrees);
}

// Pearson's χ² of the categories against the classes. One of many categories has too few rows to
// stand out in a column of its own.
double contingency_score(const View& sample, const Column& column) {
  std::map<double, std::map<std::uint32_t, double>> counts;
  std::map<std::uint32_t, double> class_rows;
  double rows = 0;
  for (const std::uint32_t row : sample.rows) {
    if (is_missing(column.cells[row])) continue;
    ++counts[column.cells[row]][sample.table.labels()[row]];
    ++class_rows[sample.table.labels()[row]];
    ++rows;
  }
  if (counts.size() < 2 || class_rows.size() < 2) return no_evidence;
  double sum = 0;
  for (const auto& [category, classes] : counts) {
    double total = 0;
    double squares = 0;
    for (const auto& [label, count] : classes) {
      total += count;
      squares += count * count / class_rows[label];
    }
    sum += squares / total;
  }
  return chi_square_as_z(rows * (sum - 1),
                         static_cast<double>((counts.size() - 1) * (class_rows.size() - 1)));
}

}  // namespace

std::vector<double> relevance(const View& sample, const Subset& features,
                              const Allowance& allowance) {
  if (features.empty()) return {};
  const ByteTable table(sample, features);
  std::vector<double> scores = relief_scores(table, allowance);
  for (std::size_t c = 0; c < scores.size(); ++c) {
    const double alone = f_test_score(table, c);
    scores[c] = alone == no_evidence ? no_evidence : std::max(scores[c], alone);
  }
  const std::vector<double> paired = pair_scores(table, order_by(scores), allowance);

  std::vector<double> of_features(features.size(), no_evidence);
  for (std::size_t c = 0; c < scores.size(); ++c) {
    double& score = of_features[table.owner(c)];
    score = std::max(score, paired[c] > 0 ? std::max(scores[c], paired[c]) : scores[c]);
  }
  for (std::size_t f = 0; f < features.size(); ++f) {
    const Column& column = sample.table.features()[features[f]];
    if (column.categories.size() < many_categories) continue;
    of_features[f] = std::max(of_features[f], contingency_score(sample, column));
  }
  return of_features;
}

}  // namespace swarmsift
