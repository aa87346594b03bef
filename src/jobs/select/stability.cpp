#include "jobs/select/stability.hpp"

#include <algorithm>
#include <unordered_map>

namespace swarmsift {

std::vector<FeatureFrequency> feature_frequencies(const Table& table,
                                                  const std::vector<RunRecord>& records) {
  std::unordered_map<std::string, double> counts;
  for (const RunRecord& record : records) {
    for (const std::string& feature : record.features) ++counts[feature];
  }
  std::vector<FeatureFrequency> frequencies;
  for (const Column& column : table.features()) {
    const auto count = counts.find(column.name);
    if (count == counts.end()) continue;
    frequencies.push_back({column.name, count->second / static_cast<double>(records.size())});
  }
  std::stable_sort(frequencies.begin(), frequencies.end(),
                   [](const auto& a, const auto& b) { return a.share > b.share; });
  return frequencies;
}

double stability_index(const std::vector<FeatureFrequency>& frequencies, std::size_t features,
                       std::size_t records) {
  double chosen = 0;
  double variance = 0;
  for (const FeatureFrequency& frequency : frequencies) {
    chosen += frequency.share;
    variance += frequency.share * (1 - frequency.share);
  }
  if (variance == 0) return 1.0;
  const auto count = static_cast<double>(records);
  return 1 -
         count / (count - 1) * variance / (chosen * (1 - chosen / static_cast<double>(features)));
}

}  // namespace swarmsift
