#include "validate/metrics.hpp"

#include <algorithm>
#include <numeric>

namespace swarmsift {

double Tally::score(Metric metric) const {
  double sum = 0;
  double count = 0;
  for (std::size_t c = 0; c < hits_.size(); ++c) {
    if (metric == Metric::accuracy) {
      sum += hits_[c];
      count += truths_[c];
    } else if (metric == Metric::balanced_accuracy && truths_[c] > 0) {
      sum += hits_[c] / truths_[c];
      ++count;
    } else if (metric == Metric::macro_f1 && truths_[c] + guesses_[c] > 0) {
      sum += 2 * hits_[c] / (truths_[c] + guesses_[c]);
      ++count;
    }
  }
  return count > 0 ? sum / count : 0.0;
}

double score_of(Metric metric, const Labels& truth, const Labels& guesses, std::size_t classes) {
  Tally tally(classes);
  for (std::size_t row = 0; row < truth.size(); ++row) tally.add(truth[row], guesses[row]);
  return tally.score(metric);
}

double majority_rate(const Table& table) {
  const std::vector<std::size_t> counts = Sample{table, table.all_rows()}.class_counts();
  return static_cast<double>(*std::max_element(counts.begin(), counts.end())) /
         static_cast<double>(table.row_count());
}

std::vector<double> class_weights(Metric metric, const std::vector<std::size_t>& class_counts) {
  if (metric != Metric::balanced_accuracy) return {};
  const double rows = std::accumulate(class_counts.begin(), class_counts.end(), 0.0);
  const auto present = static_cast<double>(std::count_if(class_counts.begin(), class_counts.end(),
                                                         [](auto count) { return count > 0; }));
  std::vector<double> weights;
  weights.reserve(class_counts.size());
  for (const std::size_t count : class_counts) {
    weights.push_back(count > 0 ? rows / (present * static_cast<double>(count)) : 1.0);
  }
  return weights;
}

}  // namespace swarmsift
