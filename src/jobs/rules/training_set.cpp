#include "jobs/rules/training_set.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "evaluate/metrics.hpp"
#include "jobs/rules/noise.hpp"

namespace swarmsift::rules {
namespace {

// So many keep the bit sets of a few dozen columns in the cache.
constexpr double most_skimmed_rows = 150'000;
constexpr std::size_t most_guide_rows = 8192;
// The search needs no finer bounds, since each is settled on the exact values in the end.
constexpr std::size_t numeric_bins = 64;

using Classes = std::vector<Rows>;

std::size_t total_rows(const Classes& classes) {
  return std::accumulate(classes.begin(), classes.end(), std::size_t{0},
                         [](std::size_t sum, const Rows& rows) { return sum + rows.size(); });
}

// Repeats or thins the rows, evenly.
Rows resized(const Rows& rows, std::size_t size) {
  Rows picked(size);
  for (std::size_t i = 0; i < size; ++i) picked[i] = rows[i * rows.size() / size];
  return picked;
}

// Gives each class the share that the metric weighs it at. The largest class keeps its rows unless
// that would make the set over four times larger.
void balance(Classes& classes, Metric metric) {
  const double power = 1 - definition_of(metric).balance;
  if (power == 1) return;
  const auto share = [&](const Rows& rows) {
    return rows.empty() ? 0.0 : std::pow(static_cast<double>(rows.size()), power);
  };
  double shares = 0;
  double scale = 0;
  for (const Rows& rows : classes) {
    shares += share(rows);
    if (!rows.empty()) scale = std::max(scale, static_cast<double>(rows.size()) / share(rows));
  }
  scale = std::min(scale, 4 * static_cast<double>(total_rows(classes)) / shares);
  for (Rows& rows : classes) rows = resized(rows, std::llround(scale * share(rows)));
}

// The rows that place the bins. A rare class keeps enough of its rows to have bounds near them.
Rows guide_rows(const Classes& classes, Random& random) {
  const std::size_t total = total_rows(classes);
  Rows guide;
  for (const Rows& rows : classes) {
    const std::size_t size =
        std::max(rows.size() * most_guide_rows / total, most_guide_rows / 4 / classes.size() + 1);
    if (size >= rows.size()) {
      guide.insert(guide.end(), rows.begin(), rows.end());
      continue;
    }
    for (std::size_t i = 0; i < size; ++i) guide.push_back(rows[random.below(rows.size())]);
  }
  return guide;
}

// Moves a random share of the rows to the front, where they fill whole blocks, and counts them.
std::size_t put_share_first(Rows& rows, double share, Random& random) {
  Rows first;
  Rows rest;
  for (const std::uint32_t row : rows) (random.chance(share) ? first : rest).push_back(row);
  std::copy(rest.begin(), rest.end(), std::copy(first.begin(), first.end(), rows.begin()));
  return first.size();
}

}  // namespace

std::size_t copies_for(std::size_t rows, std::size_t features) {
  constexpr double most_copied_cells = 1e7;
  const double affordable = most_copied_cells / static_cast<double>(rows * features);
  return static_cast<std::size_t>(
      std::clamp(std::min(450 / std::sqrt(rows), affordable), 1.0, 20.0));
}

TrainingSet make_training_set(const View& sample, Metric metric, Random& random) {
  Classes classes(sample.table.classes().size());
  for (const std::uint32_t row : sample.rows) classes[sample.table.labels()[row]].push_back(row);
  balance(classes, metric);
  const std::size_t copies = copies_for(total_rows(classes), sample.table.features().size());
  const std::size_t size = copies * total_rows(classes);

  TrainingSet set{.exact = RowSet::range(size, 0, 0), .skimmed = RowSet::range(size, 0, 0)};
  Rows rows;
  std::vector<std::size_t> class_sizes;
  const double share = most_skimmed_rows / static_cast<double>(size);
  for (Rows& members : classes) {
    const std::size_t first = set.sources.size();
    const std::size_t skimmed =
        share < 1 ? put_share_first(members, share, random) : copies * members.size();
    set.skimmed |= RowSet::range(size, first, first + skimmed);
    for (std::size_t copy = 0; copy < copies; ++copy) {
      set.sources.insert(set.sources.end(), members.begin(), members.end());
    }
    set.classes.push_back(RowSet::range(size, first, set.sources.size()));
    set.exact |= RowSet::range(size, first, first + members.size());
    rows.insert(rows.end(), members.begin(), members.end());
    class_sizes.push_back(members.size());
  }
  set.exact_weight = static_cast<double>(rows.size()) / static_cast<double>(sample.rows.size());
  set.weight = set.exact_weight * static_cast<double>(copies);

  const Rows guide = guide_rows(classes, random);
  const Noise noise(std::move(class_sizes), copies, random);
  for (const std::uint32_t feature : sample.table.all_features()) {
    const Column& column = sample.table.features()[feature];
    for (BinnedColumn& binned : bin_column(column, rows, guide, numeric_bins)) {
      if (copies > 1) binned.bins = noise.with_copies(binned, random);
      binned.bins.resize(blocks_for(size) * Block::rows, missing_bin);
      set.columns.push_back(std::move(binned));
      set.features.push_back(feature);
    }
  }
  return set;
}

}  // namespace swarmsift::rules
