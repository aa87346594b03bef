#include "jobs/fuzzy/coded_rows.hpp"

#include <algorithm>

#include "data/target.hpp"

namespace swarmsift::fuzzy {
namespace {

CodedRows::Feature code_feature(const Discretisation& input, const Table& table, const Rows& rows) {
  const std::vector<double>& cells = table.features()[input.feature].cells;
  CodedRows::Feature feature{.bin_count = input.bins};
  feature.bins.reserve(rows.size());
  for (const std::uint32_t row : rows) feature.bins.push_back(input.bin(cells[row]));
  if (!input.is_numeric()) return feature;

  // Measured from the median in lengths of the ladder, so that floats serve any unit and offset.
  const double length = std::max(input.cut_points.back() / 2 - input.cut_points.front() / 2,
                                 std::numeric_limits<double>::min());
  const auto place = [&](double value) {
    return static_cast<float>(std::clamp((value / 2 - input.fill / 2) / length, -2.0, 2.0));
  };
  for (const double cut_point : input.cut_points) feature.cut_points.push_back(place(cut_point));
  feature.values.reserve(rows.size());
  for (const std::uint32_t row : rows) {
    feature.values.push_back(is_missing(cells[row]) ? 0.0F : place(cells[row]));
  }
  return feature;
}

}  // namespace

std::size_t Evidence::class_count() const { return Target(sample).present_classes(); }

CodedRows::CodedRows(const Evidence& evidence) : size(evidence.sample.rows.size()) {
  const auto& [sample, weights, inputs] = evidence;
  Rows rows = sample.rows;
  std::ranges::stable_sort(
      rows, {}, [&labels = sample.table.labels()](std::uint32_t row) { return labels[row]; });
  const std::vector<std::size_t> counts = sample.class_counts();
  for (std::uint32_t label = 0; label < counts.size(); ++label) {
    const std::size_t begin = classes.empty() ? 0 : classes.back().end;
    if (counts[label] > 0) classes.push_back({label, begin, begin + counts[label], weights[label]});
  }
  for (const Discretisation& input : inputs)
    features.push_back(code_feature(input, sample.table, rows));
}

void CodedRows::restrict(const Literal& literal, Memberships& memberships) const {
  const Feature& feature = features[literal.input];
  if (!literal.is_numeric()) {
    for (std::size_t row = 0; row < size; ++row) {
      memberships[row] *= static_cast<float>((literal.levels >> feature.bins[row]) & 1U);
    }
    return;
  }
  const float from = feature.cut_points[literal.ramp.from];
  const float to = feature.cut_points[literal.ramp.to];
  const float foot = literal.above ? from : to;
  const float slope = literal.above ? slope_of(to - from) : -slope_of(to - from);
  for (std::size_t row = 0; row < size; ++row) {
    memberships[row] *= within_unit((feature.values[row] - foot) * slope);
  }
}

Memberships CodedRows::memberships(const Literals& literals) const {
  Memberships product(size, 1.0F);
  for (const Literal& literal : literals) restrict(literal, product);
  return product;
}

}  // namespace swarmsift::fuzzy
