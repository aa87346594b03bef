#include "jobs/select/columns.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/numbers.hpp"
#include "data/encoding.hpp"

namespace swarmsift {
namespace {

template <class Cell>
void put_centred(std::span<const Cell> source, float* column) {
  const double mean =
      std::accumulate(source.begin(), source.end(), 0.0) / static_cast<double>(source.size());
  std::ranges::transform(source, column,
                         [mean](Cell cell) { return static_cast<float>(cell - mean); });
}

}  // namespace

Columns::Columns(const View& view, const Subset& features, Scaling scaling)
    : target(view), strata(target.strata()) {
  check_encoding_fits(view.table, features, view.rows.size());
  const std::vector<Encoding> encodings = learn_encodings(view, features, scaling);
  for (std::uint32_t position = 0; position < features.size(); ++position) {
    owners.insert(owners.end(), encoded_width({encodings[position]}), position);
  }
  cells.reshape(view.rows.size(), owners.size());
  for (std::size_t column = 0; column < owners.size();) {
    const Matrix encoded = encode(view, {features[owners[column]]}, {encodings[owners[column]]});
    for (std::size_t part = 0; part < encoded.columns(); ++part) {
      put_centred(encoded.column(part), cells.column(column++));
    }
  }
}

Order Columns::order_by(std::vector<double> values) const {
  std::fill_n(values.begin(), pinned, HUGE_VAL);
  return swarmsift::order_by(values);
}

Columns Columns::at(const Rows& positions, std::span<const std::uint32_t> chosen) const {
  Columns part;
  part.pinned = pinned;
  part.target = target.at(positions);
  part.strata = part.target.strata();
  part.cells.reshape(positions.size(), chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    part.owners.push_back(owners[chosen[i]]);
    if (!costs.empty()) part.costs.push_back(costs[chosen[i]]);
    std::ranges::transform(positions, part.cells.column(i),
                           [source = cells.column(chosen[i])](auto row) { return source[row]; });
    put_centred(part[i], part.cells.column(i));
  }
  return part;
}

std::vector<float> standardised(const Target& target) {
  const double mean = mean_of(target.values());
  const double deviation = deviation_of(target.values()) + 1e-300;
  std::vector<float> values;
  for (const double value : target.values())
    values.push_back(static_cast<float>(std::clamp((value - mean) / deviation, -1e3, 1e3)));
  return values;
}

float dot(std::span<const float> a, std::span<const float> b) {
  std::array<float, 16> sums{};
  std::size_t i = 0;
  for (; i + sums.size() <= a.size(); i += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  float total = std::accumulate(sums.begin(), sums.end(), 0.0F);
  for (; i < a.size(); ++i) total += a[i] * b[i];
  return total;
}

}  // namespace swarmsift
