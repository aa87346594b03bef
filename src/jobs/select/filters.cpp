#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/numbers.hpp"
#include "estimators/svm/vector_loops.hpp"
#include "jobs/select/orders.hpp"
#include "jobs/select/pair_scan.hpp"

namespace swarmsift {
namespace {

constexpr double no_evidence = -10.0;
// Of a column's own variance. It keeps the order from resting on differences between near copies.
constexpr float ridge_penalty = 0.5;
constexpr double near_copy_correlation = 0.9;
// Only the columns with the highest F compete in mRMR and in the ridge regression.
constexpr std::size_t fewest_contenders = 1000;
constexpr std::size_t most_contending_cells = 300'000;
constexpr std::size_t bin_count = 8;
// A bin needs about so many rows of each class for χ² to hold.
constexpr std::size_t rows_per_cell = 10;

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
                         (bins - 1) * static_cast<double>(target.present_classes() - 1));
}

// The share of each column's variance that lies between the classes, or that a number explains.
std::vector<double> explained_shares(const Columns& columns) {
  const std::vector<float> values = standardised(columns.target);
  const std::vector<std::size_t>& counts = columns.target.class_counts();
  const Labels& labels = columns.target.labels();
  std::vector<double> shares(columns.count());
  std::vector<double> sums(counts.size());
  for (std::size_t c = 0; c < shares.size(); ++c) {
    const std::span<const float> cells = columns[c];
    const double variation = dot(cells, cells);
    if (!(variation > 1e-20)) continue;
    if (!values.empty()) {
      shares[c] = std::pow(dot(cells, values), 2) / variation / static_cast<double>(cells.size());
      continue;
    }
    std::ranges::fill(sums, 0.0);
    for (std::size_t row = 0; row < cells.size(); ++row) sums[labels[row]] += cells[row];
    for (std::size_t label = 0; label < counts.size(); ++label) {
      if (counts[label] > 0)
        shares[c] += sums[label] * sums[label] / static_cast<double>(counts[label]) / variation;
    }
  }
  return shares;
}

class Correlations {
 public:
  explicit Correlations(const Columns& columns) : columns_(columns) {
    for (std::size_t c = 0; c < columns.count(); ++c)
      norms_.push_back(std::sqrt(dot(columns[c], columns[c])) + 1e-20);
  }
  bool are_near_copies(std::uint32_t a, std::uint32_t b) const {
    return std::abs(dot(columns_[a], columns_[b])) > near_copy_correlation * norms_[a] * norms_[b];
  }

 private:
  const Columns& columns_;
  std::vector<double> norms_;
};

/// The columns with the highest F, from which a greedy order takes one after another.
class Contenders {
 public:
  Contenders(const Columns& columns, const std::vector<double>& shares)
      : columns_(columns), order_(columns.order_by(shares)) {
    const std::size_t most = std::max(fewest_contenders, most_contending_cells / columns.rows());
    by_row_.reshape(std::min(order_.size(), columns.pinned + most), columns.rows());
    for (std::size_t i = 0; i < count(); ++i) {
      const std::span<const float> cells = columns[order_[i]];
      const auto factor = static_cast<float>(1 / (std::sqrt(dot(cells, cells)) + 1e-15));
      for (std::size_t row = 0; row < cells.size(); ++row)
        by_row_.column(row)[i] = factor * cells[row];
    }
  }

  std::size_t count() const { return by_row_.count(); }
  std::uint32_t column(std::size_t contender) const { return order_[contender]; }
  /// The contenders' cells in a row, scaled so that each contender's squares sum to 1.
  const float* row(std::size_t row) const { return by_row_.column(row); }

  /// Takes the one of the highest worth until `wanted` are taken, and tells `take` of each, with
  /// its correlation to every contender.
  template <class Worth, class Take>
  Order choose(std::size_t wanted, const Allowance& allowance, Worth worth, Take take) const {
    Order left = positions_below(count());
    Order taken;
    while (taken.size() < columns_.pinned + wanted && !left.empty()) {
      allowance.throw_if_cancelled();
      auto best = left.begin();
      if (taken.size() >= columns_.pinned) {
        double highest = -1;
        for (auto next = left.begin(); next != left.end(); ++next) {
          if (const double value = worth(*next); value > highest)
            std::tie(best, highest) = std::pair(next, value);
        }
      }
      LaneVector<float> correlations(padded(count()));
      const float* query = row(0) + *best;
      float* out = correlations.data();
      kernel_rows(by_row_, Kernel::linear, {&query, 1}, by_row_.stride(), &out);
      take(*best, std::move(correlations));
      taken.push_back(order_[*best]);
      left.erase(best);
    }
    return followed_by(std::move(taken), order_);
  }

 private:
  const Columns& columns_;
  Order order_;
  Points<float> by_row_;
};

}  // namespace

// The rows times a share follows χ² by chance, and so does its sum over a feature's categories. One
// of many categories has too few rows to stand out by itself.
std::vector<double> f_test_evidence(const Columns& columns) {
  std::vector<double> evidence = explained_shares(columns);
  const double degrees = std::max(static_cast<double>(columns.target.present_classes()) - 1, 1.0);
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
    evidence[c] = std::max(evidence[c], binned_evidence(columns[c], columns.strata));
  }
  const std::vector<double> paired = pair_scores(columns, order_by(evidence), allowance);
  for (std::size_t c = 0; c < evidence.size(); ++c) {
    if (paired[c] > 0) evidence[c] = std::max(evidence[c], paired[c]);
  }
  return evidence;
}

Order mrmr_order(const Columns& columns, std::size_t count, const Allowance& allowance) {
  const std::vector<double> shares = explained_shares(columns);
  const Contenders contenders(columns, shares);
  std::vector<double> redundancy(contenders.count(), 1e-9);
  return contenders.choose(
      count, allowance,
      [&](std::uint32_t i) {
        const double share = shares[contenders.column(i)];
        return share / std::max(1 - share, 1e-6) / redundancy[i];
      },
      [&](std::uint32_t /*taken*/, const LaneVector<float>& correlations) {
        for (std::size_t i = 0; i < redundancy.size(); ++i)
          redundancy[i] += std::max(std::abs(correlations[i]), 1e-3F);
      });
}

// It grows the Cholesky factor of the penalised correlations by a column at a time. What a column
// adds is then its squared covariance with the residuals, over its variance that is unexplained.
Order ridge_order(const Columns& columns, std::size_t count, const Allowance& allowance) {
  const Contenders contenders(columns, explained_shares(columns));
  const std::size_t width = contenders.count();
  const std::vector<float> values = standardised(columns.target);
  std::vector covariances(std::max<std::size_t>(columns.target.class_count(), 1),
                          std::vector<float>(width));
  for (std::size_t row = 0; row < columns.rows(); ++row) {
    std::vector<float>& sums = covariances[columns.target.labels()[row]];
    const float factor = values.empty() ? 1 : values[row];
    for (std::size_t i = 0; i < width; ++i) sums[i] += factor * contenders.row(row)[i];
  }
  std::vector<float> variances(width, 1 + ridge_penalty);
  std::vector<float> gains(width);
  const auto weigh = [&] {
    std::ranges::fill(gains, 0.0F);
    for (const std::vector<float>& of_class : covariances) {
      for (std::size_t i = 0; i < width; ++i) gains[i] += of_class[i] * of_class[i] / variances[i];
    }
  };
  weigh();
  std::vector<LaneVector<float>> factors;
  return contenders.choose(
      count, allowance,
      [&](std::uint32_t i) { return columns.per_cost(gains[i], contenders.column(i)); },
      [&](std::uint32_t taken, LaneVector<float> next) {
        std::vector<const float*> earlier;
        std::vector<float> weights;
        for (const LaneVector<float>& factor : factors) {
          earlier.push_back(factor.data());
          weights.push_back(-factor[taken]);
        }
        add_rows(earlier, weights.data(), width, next.data());
        const float inverse_root = 1 / std::sqrt(variances[taken]);
        for (std::size_t i = 0; i < width; ++i) {
          next[i] *= inverse_root;
          variances[i] -= next[i] * next[i];
        }
        for (std::vector<float>& of_class : covariances) {
          const float slope = of_class[taken] * inverse_root;
          for (std::size_t i = 0; i < width; ++i) of_class[i] -= slope * next[i];
        }
        factors.push_back(std::move(next));
        weigh();
      });
}

std::size_t first_near_copy(const Columns& columns) {
  const Correlations correlation(columns);
  for (auto c = static_cast<std::uint32_t>(columns.pinned); c < columns.count(); ++c) {
    for (std::uint32_t other = 0; other < c; ++other) {
      if (columns.owners[other] != columns.owners[c] && correlation.are_near_copies(other, c))
        return c;
    }
  }
  return columns.count();
}

Order without_near_copies(const Columns& columns, Order order, std::size_t count) {
  const Correlations correlation(columns);
  const auto end =
      order.begin() + static_cast<std::ptrdiff_t>(std::min(columns.pinned + count, order.size()));
  auto kept = order.begin() + static_cast<std::ptrdiff_t>(columns.pinned);
  for (auto next = kept; next != end; ++next) {
    const auto is_copied = [&](std::uint32_t c) { return correlation.are_near_copies(c, *next); };
    if (std::none_of(order.begin(), kept, is_copied)) std::rotate(kept++, next, next + 1);
  }
  return order;
}

}  // namespace swarmsift
