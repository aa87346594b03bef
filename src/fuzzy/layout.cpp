#include "fuzzy/layout.hpp"

#include <algorithm>
#include <span>

namespace swarmsift::fuzzy {
namespace {

constexpr std::size_t bits_per_feature = 1 + peak_places;

std::vector<std::uint8_t> peaks_of(std::span<const std::uint8_t> bits, std::size_t rungs,
                                   std::size_t most) {
  std::vector<std::uint8_t> peaks;
  const auto add = [&](std::size_t place) {
    const auto rung = static_cast<std::uint8_t>((2 * place + 1) * rungs / (2 * peak_places));
    const auto at = std::ranges::lower_bound(peaks, rung);
    if (at == peaks.end() || *at != rung) peaks.insert(at, rung);
  };
  for (std::size_t place = 0; place < peak_places; ++place) {
    if (bits[place] != 0) add(place);
  }
  if (peaks.size() < 2) add(0);
  if (peaks.size() < 2) add(peak_places - 1);
  if (peaks.size() <= most) return peaks;
  for (std::size_t kept = 0; kept < most; ++kept) {
    peaks[kept] = peaks[kept * (peaks.size() - 1) / (most - 1)];
  }
  peaks.resize(most);
  return peaks;
}

}  // namespace

Layout refined(Layout layout, std::size_t terms, const std::vector<Scale>& scales) {
  for (auto& [scale, peaks] : layout) {
    if (!peaks.empty()) peaks = peaks_of(Bits(peak_places, 1), scales[scale].bins, terms);
  }
  return layout;
}

Layout GridCode::decode(const Bits& bits, const std::vector<Scale>& scales) const {
  Layout layout;
  const auto add = [&](std::uint32_t index) {
    Axis& axis = layout.emplace_back(Axis{.scale = index});
    if (!scales[index].is_numeric()) return;
    axis.peaks = peaks_of(std::span(bits).subspan(index * bits_per_feature + 1, peak_places),
                          scales[index].bins, most_terms);
  };
  for (std::uint32_t index = 0; index < scales.size() && layout.size() < most_features; ++index) {
    if (bits[index * bits_per_feature] != 0) add(index);
  }
  if (layout.empty()) add(0);
  return layout;
}

std::vector<double> GridCode::start(std::size_t features) const {
  const auto chance = [](std::size_t most, std::size_t places) {
    return std::min(0.5, 0.75 * static_cast<double>(most) / static_cast<double>(places));
  };
  std::vector<double> chances(features * bits_per_feature, chance(most_terms, peak_places));
  for (std::size_t feature = 0; feature < features; ++feature) {
    chances[feature * bits_per_feature] = chance(most_features, features);
  }
  return chances;
}

}  // namespace swarmsift::fuzzy
