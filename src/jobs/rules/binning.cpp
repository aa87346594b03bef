#include "jobs/rules/binning.hpp"

#include <algorithm>
#include <array>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <limits>
#include <numeric>
#include <span>

namespace swarmsift::rules {
namespace {

// A category with a smaller share of the rows, or with one row, could not pay for its condition.
constexpr std::size_t rows_per_named_row = 16'000;

std::vector<double> upper_edges(const Column& column, const Rows& guide, std::size_t limit) {
  std::vector<double> sorted;
  sorted.reserve(guide.size());
  for (const std::uint32_t row : guide) {
    if (!is_missing(column.cells[row])) sorted.push_back(column.cells[row]);
  }
  boost::sort::pdqsort_branchless(sorted.begin(), sorted.end());
  // The number of values below each change of value.
  std::vector<std::size_t> steps;
  for (std::size_t rank = 1; rank < sorted.size(); ++rank) {
    if (sorted[rank - 1] < sorted[rank]) steps.push_back(rank);
  }
  std::vector<double> edges;
  std::size_t binned = 0;
  for (std::size_t step = 0; step < steps.size() && edges.size() + 1 < limit; ++step) {
    const std::size_t bins_left = limit - edges.size();
    const std::size_t next = step + 1 < steps.size() ? steps[step + 1] : sorted.size();
    const bool is_full = ((steps[step] + next) / 2 - binned) * bins_left >= sorted.size() - binned;
    if (!is_full && steps.size() - step >= bins_left) continue;
    edges.push_back(sorted[steps[step] - 1]);
    binned = steps[step];
  }
  return edges;
}

BinnedColumn bin_numbers(const Column& column, const Rows& rows, const Rows& guide,
                         std::size_t limit) {
  BinnedColumn binned{.values = upper_edges(column, guide, limit)};
  binned.named_bins = binned.bin_count = static_cast<std::uint32_t>(binned.values.size() + 1);
  // A search of fixed depth has no branch to mispredict.
  std::array<double, most_bins + 1> edges{};
  std::fill(std::copy(binned.values.begin(), binned.values.end(), edges.begin()), edges.end(),
            std::numeric_limits<double>::infinity());
  binned.bins.resize(rows.size());
  std::transform(rows.begin(), rows.end(), binned.bins.begin(), [&](std::uint32_t row) {
    const double cell = column.cells[row];
    std::size_t bin = 0;
    for (std::size_t step = edges.size() / 2; step > 0; step /= 2) {
      bin += step * static_cast<std::size_t>(edges[bin + step - 1] < cell);
    }
    return is_missing(cell) ? missing_bin : static_cast<std::uint8_t>(bin);
  });
  return binned;
}

// The most frequent first.
std::vector<std::size_t> categories_to_name(const Column& column, const Rows& rows) {
  std::vector<std::size_t> counts(column.categories.size());
  for (const std::uint32_t row : rows) {
    if (!is_missing(column.cells[row])) ++counts[static_cast<std::size_t>(column.cells[row])];
  }
  std::vector<std::size_t> frequent(counts.size());
  std::iota(frequent.begin(), frequent.end(), 0);
  std::erase_if(frequent, [&](std::size_t category) { return counts[category] == 0; });
  std::stable_sort(frequent.begin(), frequent.end(),
                   [&](std::size_t a, std::size_t b) { return counts[a] > counts[b]; });
  const std::size_t fewest_rows = std::max<std::size_t>(2, rows.size() / rows_per_named_row);
  while (frequent.size() >= most_bins && counts[frequent.back()] < fewest_rows) frequent.pop_back();
  return frequent;
}

BinnedColumn bin_categories(const Column& column, const Rows& rows,
                            std::span<const std::size_t> named) {
  BinnedColumn binned{.numeric = false, .named_bins = static_cast<std::uint32_t>(named.size())};
  binned.bin_count = binned.named_bins;
  std::vector<std::uint8_t> bin_of(column.categories.size(),
                                   static_cast<std::uint8_t>(named.size()));
  for (std::size_t bin = 0; bin < named.size(); ++bin) {
    bin_of[named[bin]] = static_cast<std::uint8_t>(bin);
    binned.values.push_back(static_cast<double>(named[bin]));
  }
  binned.bins.reserve(rows.size());
  for (const std::uint32_t row : rows) {
    const double cell = column.cells[row];
    binned.bins.push_back(is_missing(cell) ? missing_bin : bin_of[static_cast<std::size_t>(cell)]);
  }
  if (named.empty() || std::ranges::count(binned.bins, named.size()) > 0) ++binned.bin_count;
  return binned;
}

}  // namespace

std::vector<BinnedColumn> bin_column(const Column& column, const Rows& rows, const Rows& guide,
                                     std::size_t limit) {
  if (column.kind == ColumnKind::numeric) return {bin_numbers(column, rows, guide, limit)};
  const std::vector<std::size_t> categories = categories_to_name(column, rows);
  std::vector<BinnedColumn> parts;
  std::span rest(categories);
  do {
    const std::size_t count = std::min(rest.size(), most_bins - 1);
    parts.push_back(bin_categories(column, rows, rest.first(count)));
    rest = rest.subspan(count);
  } while (!rest.empty());
  return parts;
}

}  // namespace swarmsift::rules
