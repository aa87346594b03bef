#include "jobs/reduce/cuts.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

namespace swarmsift {
namespace {

struct LabelledValue {
  double value = 0.0;
  std::uint32_t label = 0;
};

/// What counting the classes of some values needs.
struct Counting {
  std::size_t classes;
  std::span<const double> n_log_n;
};

class ClassCounts {
 public:
  ClassCounts(std::span<const LabelledValue> values, const Counting& counting)
      : n_log_n_(counting.n_log_n),
        counts_(counting.classes),
        terms_(counting.classes),
        total_(values.size()) {
    for (const LabelledValue& item : values) ++counts_[item.label];
    for (std::uint32_t label = 0; label < counting.classes; ++label) update(label);
  }

  void move_to(ClassCounts& other, std::uint32_t label) {
    --counts_[label];
    --total_;
    update(label);
    ++other.counts_[label];
    ++other.total_;
    other.update(label);
  }

  /// The entropy, times the number of values.
  double bits() const { return n_log_n_[total_] - sum_of_terms_; }
  double entropy() const { return bits() / static_cast<double>(total_); }
  double classes() const {
    return static_cast<double>(counts_.size()) -
           static_cast<double>(std::count(counts_.begin(), counts_.end(), 0U));
  }

 private:
  void update(std::uint32_t label) {
    const double term = n_log_n_[counts_[label]];
    sum_of_terms_ += term - terms_[label];
    terms_[label] = term;
  }

  std::span<const double> n_log_n_;
  std::vector<std::size_t> counts_;
  std::vector<double> terms_;
  double sum_of_terms_ = 0.0;
  std::size_t total_;
};

/// How many of the sorted values lie below the cut of least entropy. Of equal cuts, the first.
std::optional<std::size_t> purest_split(std::span<const LabelledValue> values,
                                        const Counting& counting) {
  constexpr double rounding = 1e-7;
  ClassCounts below({}, counting);
  ClassCounts above(values, counting);
  double fewest_bits = above.bits();
  std::optional<std::size_t> best;
  for (std::size_t split = 1; split < values.size(); ++split) {
    above.move_to(below, values[split - 1].label);
    if (values[split - 1].value == values[split].value) continue;
    const double bits = below.bits() + above.bits();
    if (bits < fewest_bits - rounding) {
      fewest_bits = bits;
      best = split;
    }
  }
  return best;
}

// N·gain > log₂(N − 1) + log₂(3^k − 2) − (k·E − k₁·E₁ − k₂·E₂), with k the classes that occur.
bool pays_for_itself(std::span<const LabelledValue> values, std::size_t split,
                     const Counting& counting) {
  const ClassCounts all(values, counting);
  const ClassCounts below(values.first(split), counting);
  const ClassCounts above(values.subspan(split), counting);
  const double k = all.classes();
  const double log_of_ways = k * std::log2(3.0) + std::log2(1 - 2 * std::pow(3.0, -k));
  const double saved =
      k * all.entropy() - below.classes() * below.entropy() - above.classes() * above.entropy();
  return all.bits() - below.bits() - above.bits() >
         std::log2(static_cast<double>(values.size() - 1)) + log_of_ways - saved;
}

double cut_between(double low, double high) {
  const double middle = std::midpoint(low, high);
  return middle < high ? middle : low;
}

}  // namespace

std::vector<double> n_log_n_up_to(std::size_t most) {
  std::vector<double> n_log_n(most + 1);
  for (std::size_t n = 2; n <= most; ++n) {
    n_log_n[n] = static_cast<double>(n) * std::log2(static_cast<double>(n));
  }
  return n_log_n;
}

Cuts mdl_cuts(const View& sample, std::uint32_t feature, std::span<const double> n_log_n,
              const Allowance& allowance) {
  const std::vector<double>& cells = sample.table.features()[feature].cells;
  std::vector<LabelledValue> values;
  values.reserve(sample.rows.size());
  for (const std::uint32_t row : sample.rows) {
    if (!is_missing(cells[row])) values.push_back({cells[row], sample.table.labels()[row]});
  }
  if (values.empty()) return {};
  const auto [low, high] = std::ranges::minmax(values, {}, &LabelledValue::value);
  if (low.value == high.value) return {};
  if (std::ranges::all_of(values, [low = low.value, high = high.value](const LabelledValue& item) {
        return item.value == low || item.value == high;
      })) {
    return {cut_between(low.value, high.value)};
  }
  boost::sort::pdqsort_branchless(
      values.begin(), values.end(),
      [](const LabelledValue& a, const LabelledValue& b) { return a.value < b.value; });

  const Counting counting{sample.table.classes().size(), n_log_n};
  Cuts cuts;
  std::vector<std::span<const LabelledValue>> parts{values};
  while (!parts.empty()) {
    allowance.throw_if_cancelled();
    const std::span<const LabelledValue> part = parts.back();
    parts.pop_back();
    const std::optional<std::size_t> split = purest_split(part, counting);
    if (!split || !pays_for_itself(part, *split, counting)) continue;
    cuts.push_back(cut_between(part[*split - 1].value, part[*split].value));
    parts.push_back(part.first(*split));
    parts.push_back(part.subspan(*split));
  }
  std::ranges::sort(cuts);
  return cuts;
}

}  // namespace swarmsift
