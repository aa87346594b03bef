#include "jobs/rules/training_set.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <span>
#include <vector>

#include "evaluate/metrics.hpp"
#include "jobs/rules/binning.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift::rules {
namespace {

/// Makes noisy copies of binned columns whose rows are in order of class. In a copy, a measurement
/// moves by a fraction of its spread within the class, and a few cells of any kind are taken from
/// another row of the class.
class Noise {
 public:
  Noise(std::vector<std::size_t> class_sizes, std::size_t copies, Random& random);

  /// Class by class: the bins as they are, and then `copies` − 1 times with noise.
  std::vector<std::uint8_t> with_copies(const BinnedColumn& column, Random& random) const;

 private:
  void blur(const BinnedColumn& column, Random& random, std::uint8_t* out) const;

  std::vector<std::size_t> class_sizes_;
  std::size_t copies_;
  /// Each copy reads a stretch of these, which is far cheaper than drawing its own.
  std::vector<float> normals_;
};

// A numeric column with fewer values is more likely a code or a count than a measurement.
constexpr std::uint32_t least_measured_bins = 8;
// The noise's deviation, over that of the class.
constexpr double noise_size = 0.28;
// A class's variance is blended with the pooled one, as if that came from so many of its rows.
constexpr double pooled_rows = 10;
// The share of cells that come from another row.
constexpr double measured_swap_rate = 0.05;
constexpr double coded_swap_rate = 0.15;

/// The line along which noise moves a cell. A bin's place on it blends its rank, which tames
/// outliers, with its value, which keeps the gaps between classes.
struct Axis {
  static constexpr int length = 1024;
  static constexpr double rank_share = 0.6;

  std::array<float, most_bins + 1> place_of{};
  std::array<std::uint8_t, length> bin_at{};

  explicit Axis(const BinnedColumn& column) {
    std::array<std::uint32_t, most_bins + 1> counts{};
    for (const std::uint8_t bin : column.bins) ++counts[bin];
    const auto present = static_cast<double>(column.bins.size() - counts[missing_bin]);
    const std::vector<double>& edges = column.values;
    const std::size_t last = edges.size();
    // Quarters cannot overflow. The last bin has no edge, and counts as wide as the one before.
    const auto height = [&](std::size_t bin) { return edges[bin] / 4 - edges[0] / 4; };
    const double top = std::max(2 * height(last - 1) - height(last - 2), 1e-300);
    double below = 0;
    for (std::size_t bin = 0; bin <= last; below += counts[bin++]) {
      const double rank = (below + counts[bin] / 2.0) / present;
      const double value = bin < last ? height(bin) / top : 1.0;
      place_of[bin] = static_cast<float>(length * (rank_share * rank + (1 - rank_share) * value));
    }
    auto from = bin_at.begin();
    for (std::size_t bin = 0; bin < last; ++bin) {
      const auto to = bin_at.begin() + static_cast<int>((place_of[bin] + place_of[bin + 1]) / 2);
      std::fill(from, to, bin);
      from = to;
    }
    std::fill(from, bin_at.end(), last);
  }
};

struct Scatter {
  double rows = 0;
  double squares = 0;
};

Scatter scatter_of(std::span<const std::uint8_t> bins, const Axis& axis) {
  Scatter scatter;
  double sum = 0;
  for (const std::uint8_t bin : bins) {
    if (bin == missing_bin) continue;
    const double place = axis.place_of[bin];
    ++scatter.rows;
    sum += place;
    scatter.squares += place * place;
  }
  scatter.squares = std::max(0.0, scatter.squares - sum * sum / std::max(scatter.rows, 1.0));
  return scatter;
}

std::vector<double> class_deviations(const BinnedColumn& column, const Axis& axis,
                                     const std::vector<std::size_t>& class_sizes) {
  std::vector<Scatter> scatters;
  Scatter pooled;
  const std::uint8_t* bins = column.bins.data();
  for (const std::size_t size : class_sizes) {
    scatters.push_back(scatter_of({bins, size}, axis));
    pooled.rows += scatters.back().rows;
    pooled.squares += scatters.back().squares;
    bins += size;
  }
  std::vector<double> deviations;
  deviations.reserve(scatters.size());
  for (const auto& [rows, squares] : scatters) {
    deviations.push_back(
        std::sqrt((squares + pooled_rows * pooled.squares / pooled.rows) / (rows + pooled_rows)));
  }
  return deviations;
}

// One step of Knuth's congruential generator, which is cheap enough for so many draws, gives both
// the distance to the next swapped cell, 1/rate on average, and the row that it comes from.
void swap_cells(std::span<const std::uint8_t> rows, std::span<std::uint8_t> copies, double rate,
                Random& random) {
  std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0>
      engine(random.bits());
  const auto longest_step = static_cast<std::uint64_t>(2 / rate);
  for (std::size_t cell = 0;; ++cell) {
    const std::uint64_t bits = engine();
    cell += (bits >> 48U) * longest_step >> 16U;
    if (cell >= copies.size()) return;
    copies[cell] = rows[(bits >> 16U & 0xFFFFFFFFU) * rows.size() >> 32U];
  }
}

Noise::Noise(std::vector<std::size_t> class_sizes, std::size_t copies, Random& random)
    : class_sizes_(std::move(class_sizes)), copies_(copies) {
  if (copies == 1) return;
  normals_.resize(*std::max_element(class_sizes_.begin(), class_sizes_.end()) + 1024);
  for (float& normal : normals_) normal = static_cast<float>(random.normal());
}

std::vector<std::uint8_t> Noise::with_copies(const BinnedColumn& column, Random& random) const {
  std::vector<std::uint8_t> bins;
  bins.reserve(copies_ * column.bins.size() + 512);
  auto from = column.bins.begin();
  for (const std::size_t size : class_sizes_) {
    const auto to = from + static_cast<std::ptrdiff_t>(size);
    for (std::size_t copy = 0; copy < copies_; ++copy) bins.insert(bins.end(), from, to);
    from = to;
  }
  const bool is_measured = column.numeric && column.bin_count >= least_measured_bins;
  if (is_measured) blur(column, random, bins.data());
  std::span<std::uint8_t> rest = bins;
  for (const std::size_t size : class_sizes_) {
    swap_cells(rest.first(size), rest.subspan(size, (copies_ - 1) * size),
               is_measured ? measured_swap_rate : coded_swap_rate, random);
    rest = rest.subspan(copies_ * size);
  }
  return bins;
}

void Noise::blur(const BinnedColumn& column, Random& random, std::uint8_t* out) const {
  const Axis axis(column);
  const std::vector<double> deviations = class_deviations(column, axis, class_sizes_);
  std::vector<float> places;
  std::vector<std::int16_t> moved;
  for (std::size_t label = 0; label < class_sizes_.size(); ++label) {
    const std::size_t size = class_sizes_[label];
    const auto deviation = static_cast<float>(noise_size * deviations[label]);
    const std::uint8_t* exact = out;
    places.resize(size);
    moved.resize(size);
    std::transform(exact, exact + size, places.begin(),
                   [&](std::uint8_t bin) { return axis.place_of[bin]; });
    const bool has_gaps = std::count(exact, exact + size, missing_bin) > 0;
    out += size;
    for (std::size_t copy = 1; copy < copies_; ++copy, out += size) {
      const float* normals = &normals_[random.bits() % 1024];
      std::transform(places.begin(), places.end(), normals, moved.begin(), [=](float x, float z) {
        return std::clamp<std::int16_t>(static_cast<std::int16_t>(x + deviation * z), 0,
                                        Axis::length - 1);
      });
      std::transform(moved.begin(), moved.end(), out,
                     [&](int place) { return axis.bin_at[place]; });
      if (!has_gaps) continue;
      std::transform(exact, exact + size, out, out, [](std::uint8_t bin, std::uint8_t noisy) {
        return bin == missing_bin ? bin : noisy;
      });
    }
  }
}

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
