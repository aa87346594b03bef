#include <algorithm>
#include <cmath>
#include <numeric>

#include "jobs/select/orders.hpp"
#include "jobs/select/pair_scan.hpp"

namespace swarmsift {
namespace {

constexpr double no_evidence = -10.0;
// Of a column's own variance. It keeps the order from resting on differences between near copies.
constexpr double ridge_penalty = 0.5;
constexpr double near_copy_correlation = 0.9;
// Only the columns with the highest F compete in mRMR and in the ridge regression.
constexpr std::size_t fewest_contenders = 1000;
constexpr std::size_t most_contending_cells = 300'000;
constexpr std::size_t bin_count = 8;
// A bin needs about so many rows of each class for χ² to hold.
constexpr std::size_t rows_per_cell = 10;

double present_classes(const Target& target) {
  const auto& counts = target.class_counts();
  return static_cast<double>(std::ssize(counts) - std::ranges::count(counts, 0U));
}

// Pearson's χ² of the column's quantile bins against the classes.
double binned_evidence(std::span<const float> column, const Target& target) {
  const std::size_t classes = target.class_counts().size();
  if (column.size() < bin_count * classes * rows_per_cell) return no_evidence;
  constexpr std::size_t guide_rows = 127;
  std::vector<float> guide(guide_rows);
  for (std::size_t i = 0; i < guide_rows; ++i) guide[i] = column[i * column.size() / guide_rows];
  std::ranges::sort(guide);
  std::vector<double> counts(bin_count * classes);
  for (std::size_t row = 0; row < column.size(); ++row) {
    std::size_t bin = 0;
    for (std::size_t edge = 1; edge < bin_count; ++edge)
      bin += column[row] > guide[edge * guide_rows / bin_count] ? 1 : 0;
    ++counts[bin * classes + target.labels()[row]];
  }
  double sum = 0;
  double bins = 0;
  for (std::size_t bin = 0; bin < bin_count; ++bin) {
    double rows = 0;
    double squares = 0;
    for (std::size_t label = 0; label < classes; ++label) {
      const double count = counts[bin * classes + label];
      rows += count;
      if (count > 0) squares += count * count / static_cast<double>(target.class_counts()[label]);
    }
    if (rows > 0) sum += squares / rows;
    bins += rows > 0 ? 1 : 0;
  }
  if (bins < 2) return no_evidence;
  return chi_square_as_z(static_cast<double>(column.size()) * (sum - 1),
                         (bins - 1) * (present_classes(target) - 1));
}

// The share of each column's variance that lies between the classes.
std::vector<double> explained_shares(const Columns& columns) {
  const std::vector<std::size_t>& counts = columns.target.class_counts();
  const Labels& labels = columns.target.labels();
  std::vector<double> shares(columns.count());
  std::vector<double> sums(counts.size());
  for (std::size_t c = 0; c < shares.size(); ++c) {
    const std::span<const float> cells = columns[c];
    const double variation = dot(cells, cells);
    if (!(variation > 1e-20)) continue;
    std::ranges::fill(sums, 0.0);
    for (std::size_t row = 0; row < cells.size(); ++row) sums[labels[row]] += cells[row];
    for (std::size_t label = 0; label < counts.size(); ++label) {
      if (counts[label] > 0)
        shares[c] += sums[label] * sums[label] / static_cast<double>(counts[label]) / variation;
    }
  }
  return shares;
}

// The pinned columns, then the others by these values.
Order pinned_first(const Columns& columns, std::vector<double> values) {
  std::fill_n(values.begin(), columns.pinned, HUGE_VAL);
  return order_by(values);
}

class Correlations {
 public:
  explicit Correlations(const Columns& columns) : columns_(columns) {
    for (std::size_t c = 0; c < columns.count(); ++c)
      norms_.push_back(std::sqrt(dot(columns[c], columns[c])) + 1e-20);
  }
  double norm(std::uint32_t column) const { return norms_[column]; }
  double operator()(std::uint32_t a, std::uint32_t b) const {
    return dot(columns_[a], columns_[b]) / norms_[a] / norms_[b];
  }

 private:
  const Columns& columns_;
  std::vector<double> norms_;
};

std::span<std::uint32_t> contenders_in(Order& order, const Columns& columns) {
  const std::size_t count = std::max(fewest_contenders, most_contending_cells / columns.rows());
  return std::span(order).first(std::min(order.size(), columns.pinned + count));
}

/// Again and again, moves the contender of the highest worth to the front of those that are left,
/// and tells `take` of it and of them.
template <class Worth, class Take>
void choose_greedily(Order& order, const Columns& columns, std::size_t count,
                     const Allowance& allowance, Worth worth, Take take) {
  const std::size_t pinned = columns.pinned;
  std::span left = contenders_in(order, columns);
  for (std::size_t taken = 0; taken < pinned + count && !left.empty(); ++taken) {
    allowance.throw_if_cancelled();
    if (taken >= pinned) {
      const auto best = std::ranges::max_element(left, {}, worth);
      std::rotate(left.begin(), best, best + 1);
    }
    take(left.front(), left.subspan(1));
    left = left.subspan(1);
  }
}

}  // namespace

// The rows times a share follows χ² by chance, and so does its sum over a feature's categories. One
// of many categories has too few rows to stand out by itself.
std::vector<double> f_test_evidence(const Columns& columns) {
  std::vector<double> evidence = explained_shares(columns);
  const double degrees = std::max(present_classes(columns.target) - 1, 1.0);
  const auto rows = static_cast<double>(columns.rows());
  for (std::size_t first = 0, end = 0; first < evidence.size(); first = end) {
    double sum = 0;
    double count = 0;
    for (; end < evidence.size() && columns.owners[end] == columns.owners[first]; ++end) {
      sum += evidence[end];
      count += evidence[end] > 0 ? 1 : 0;
    }
    const double together =
        count > 2 ? chi_square_as_z(rows * sum * (1 - 1 / count), degrees * (count - 1))
                  : no_evidence;
    for (std::size_t c = first; c < end; ++c)
      evidence[c] = std::max(together, chi_square_as_z(rows * evidence[c], degrees));
  }
  return evidence;
}

std::vector<double> scan_evidence(const Columns& columns, const Allowance& allowance) {
  std::vector<double> evidence = f_test_evidence(columns);
  for (std::size_t c = 0; c < evidence.size(); ++c) {
    evidence[c] = std::max(evidence[c], binned_evidence(columns[c], columns.target));
  }
  const std::vector<double> paired = pair_scores(columns, order_by(evidence), allowance);
  for (std::size_t c = 0; c < evidence.size(); ++c) {
    if (paired[c] > 0) evidence[c] = std::max(evidence[c], paired[c]);
  }
  return evidence;
}

Order mrmr_order(const Columns& columns, std::size_t count, const Allowance& allowance) {
  const std::vector<double> shares = explained_shares(columns);
  const Correlations correlation(columns);
  std::vector<double> redundancy(columns.count(), 1e-9);
  Order order = pinned_first(columns, shares);
  choose_greedily(
      order, columns, count, allowance,
      [&](std::uint32_t c) { return shares[c] / std::max(1 - shares[c], 1e-6) / redundancy[c]; },
      [&](std::uint32_t taken, auto others) {
        for (const std::uint32_t c : others)
          redundancy[c] += std::max(std::abs(correlation(c, taken)), 1e-3);
      });
  return order;
}

// It grows the Cholesky factor of the penalised correlations by a column at a time. What a column
// adds is then its squared covariance with the residuals, over its variance that is unexplained.
Order ridge_order(const Columns& columns, std::size_t count, const Allowance& allowance) {
  struct Contender {
    std::vector<float> factors;
    std::vector<float> covariances;
    double variance = 1 + ridge_penalty;
  };
  const Correlations correlation(columns);
  Order order = pinned_first(columns, explained_shares(columns));
  std::vector<Contender> contenders(columns.count());
  for (const std::uint32_t c : contenders_in(order, columns)) {
    std::vector<float>& covariances = contenders[c].covariances;
    covariances.resize(columns.target.class_counts().size());
    for (std::size_t row = 0; row < columns.rows(); ++row)
      covariances[columns.target.labels()[row]] += columns[c][row];
    for (float& covariance : covariances) covariance /= static_cast<float>(correlation.norm(c));
  }
  choose_greedily(
      order, columns, count, allowance,
      [&](std::uint32_t c) {
        return dot(contenders[c].covariances, contenders[c].covariances) / contenders[c].variance;
      },
      [&](std::uint32_t taken, auto others) {
        const Contender& last = contenders[taken];
        const double root = std::sqrt(last.variance);
        for (const std::uint32_t c : others) {
          auto& [factors, covariances, variance] = contenders[c];
          const double factor = (correlation(c, taken) - dot(factors, last.factors)) / root;
          factors.push_back(static_cast<float>(factor));
          variance -= factor * factor;
          for (std::size_t k = 0; k < covariances.size(); ++k)
            covariances[k] -= static_cast<float>(factor / root) * last.covariances[k];
        }
      });
  return order;
}

bool are_near_copies(std::span<const float> a, std::span<const float> b) {
  return std::abs(dot(a, b)) > near_copy_correlation * std::sqrt(double{dot(a, a)} * dot(b, b));
}

Order without_near_copies(const Columns& columns, Order order, std::size_t count) {
  const Correlations correlation(columns);
  const auto end =
      order.begin() + static_cast<std::ptrdiff_t>(std::min(columns.pinned + count, order.size()));
  auto kept = order.begin() + static_cast<std::ptrdiff_t>(columns.pinned);
  for (auto next = kept; next != end; ++next) {
    const auto is_copied = [&](std::uint32_t c) {
      return std::abs(correlation(c, *next)) > near_copy_correlation;
    };
    if (std::none_of(order.begin(), kept, is_copied)) std::rotate(kept++, next, next + 1);
  }
  return order;
}

}  // namespace swarmsift
