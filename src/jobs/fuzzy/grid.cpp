#include "jobs/fuzzy/grid.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "core/numbers.hpp"
#include "jobs/fuzzy/inference.hpp"

namespace swarmsift::fuzzy {
namespace {

constexpr std::size_t bits_per_feature = 1 + peak_places;

std::vector<std::uint8_t> peaks_of(std::span<const std::uint8_t> bits, std::size_t cut_points,
                                   std::size_t most) {
  std::vector<std::uint8_t> peaks;
  const auto add = [&](std::size_t place) {
    const auto cut_point =
        static_cast<std::uint8_t>((2 * place + 1) * cut_points / (2 * peak_places));
    const auto at = std::ranges::lower_bound(peaks, cut_point);
    if (at == peaks.end() || *at != cut_point) peaks.insert(at, cut_point);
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

constexpr std::uint32_t no_cell = UINT32_MAX;

/// A value has membership `upper` in the term after `term`, and the rest in `term`.
struct Place {
  std::uint32_t term;
  float upper;
};

std::vector<Place> places_on(const CodedRows::Feature& feature, const Axis& axis, double overlap) {
  std::vector<Place> places(feature.bins.size());
  if (!feature.is_numeric()) {
    for (std::size_t row = 0; row < places.size(); ++row) places[row] = {feature.bins[row], 0};
    return places;
  }
  // The terms' summed rises are a value's position among them.
  std::vector<float> positions(places.size());
  for (std::size_t term = 1; term < axis.peaks.size(); ++term) {
    const float low = feature.cut_points[axis.peaks[term - 1]];
    const float gap = feature.cut_points[axis.peaks[term]] - low;
    const float foot = low + gap * static_cast<float>(1 - overlap) / 2;
    const float slope = slope_of(gap * static_cast<float>(overlap));
    for (std::size_t row = 0; row < places.size(); ++row) {
      positions[row] += within_unit((feature.values[row] - foot) * slope);
    }
  }
  for (std::size_t row = 0; row < places.size(); ++row) {
    const auto term = static_cast<std::int32_t>(positions[row]);
    places[row] = {static_cast<std::uint32_t>(term), positions[row] - static_cast<float>(term)};
  }
  return places;
}

}  // namespace

Layout refined(Layout layout, std::size_t terms, const std::vector<Discretisation>& inputs) {
  for (auto& [input, peaks] : layout) {
    if (!peaks.empty()) peaks = peaks_of(Bits(peak_places, 1), inputs[input].bins, terms);
  }
  return layout;
}

Layout GridCode::decode(const Bits& bits, const std::vector<Discretisation>& inputs) const {
  Layout layout;
  const auto add = [&](std::uint32_t index) {
    Axis& axis = layout.emplace_back(Axis{.input = index});
    if (!inputs[index].is_numeric()) return;
    axis.peaks = peaks_of(std::span(bits).subspan(index * bits_per_feature + 1, peak_places),
                          inputs[index].bins, most_terms);
  };
  for (std::uint32_t index = 0; index < inputs.size() && layout.size() < most_features; ++index) {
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

CellGrid::CellGrid(const CodedRows& rows, Layout layout, double overlap, const Allowance& allowance)
    : rows_(rows), layout_(std::move(layout)), shares_(rows.size) {
  for (std::uint32_t row = 0; row < rows.size; ++row) shares_[row] = {row, 0, 1};
  std::vector<std::uint32_t> homes(rows.size);
  for (const Axis& axis : layout_) {
    allowance.throw_if_cancelled();
    divide(axis, overlap, homes);
  }
  grade();
}

void CellGrid::divide(const Axis& axis, double overlap, std::vector<std::uint32_t>& homes) {
  const CodedRows::Feature& feature = rows_.features[axis.input];
  const std::vector<Place> places = places_on(feature, axis, overlap);
  const std::size_t width = (feature.is_numeric() ? axis.peaks.size() : most_bins) + 1;
  std::vector<std::uint32_t> children((links_.empty() ? 1 : links_.back().size()) * width, no_cell);
  std::vector<Link>& links = links_.emplace_back();
  for (std::size_t row = 0; row < homes.size(); ++row) {
    const std::uint32_t term = places[row].term + (places[row].upper > 0.5F ? 1 : 0);
    if (homes[row] == no_cell || term == no_level) {
      homes[row] = no_cell;
      continue;
    }
    std::uint32_t& child = children[homes[row] * width + term];
    if (child == no_cell) {
      child = static_cast<std::uint32_t>(links.size());
      links.push_back({homes[row], term});
    }
    homes[row] = child;
  }

  // Each half is written and then kept or not, since a branch here could not be predicted.
  std::vector<Share> divided(2 * shares_.size());
  std::size_t kept = 0;
  const auto offer = [&](const Share& share) {
    divided[kept] = share;
    kept += static_cast<std::size_t>(share.cell != no_cell) &
            static_cast<std::size_t>(share.membership > 0);
  };
  for (const auto [row, cell, membership] : shares_) {
    const auto [term, upper] = places[row];
    offer({row, children[cell * width + term], membership * (1 - upper)});
    offer({row, children[cell * width + term + 1], membership * upper});
  }
  divided.resize(kept);
  shares_ = std::move(divided);
}

void CellGrid::grade() {
  cells_.resize(links_.back().size());
  std::vector<float> sums(cells_.size());
  auto share = shares_.begin();
  for (std::uint32_t group = 0; group < rows_.classes.size(); ++group) {
    const CodedRows::Class& members = rows_.classes[group];
    for (; share != shares_.end() && share->row < members.end; ++share) {
      sums[share->cell] += share->membership;
    }
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      Consequent& cell = cells_[index];
      const double beta = members.weight * std::exchange(sums[index], 0.0F);
      cell.total += beta;
      if (beta > cell.own) cell = {.group = group, .own = beta, .total = cell.total};
    }
  }
  for (Consequent& cell : cells_) {
    cell.certainty =
        static_cast<float>(certainty_grade(cell.own, cell.total, rows_.classes.size()));
  }
}

std::size_t CellGrid::rule_count() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(cells_, [](const Consequent& cell) { return cell.certainty > 0; }));
}

double CellGrid::correct() const {
  // For each row, its strongest rule of another class, and of its own.
  std::vector<std::array<float, 2>> strongest(rows_.size);
  double weight = 0;
  auto share = shares_.begin();
  for (std::uint32_t group = 0; group < rows_.classes.size(); ++group) {
    const CodedRows::Class& members = rows_.classes[group];
    for (; share != shares_.end() && share->row < members.end; ++share) {
      const Consequent& cell = cells_[share->cell];
      float& strength = strongest[share->row][cell.group == group ? 1 : 0];
      strength = std::max(strength, share->membership * cell.certainty);
    }
    std::size_t right = 0;
    for (std::size_t row = members.begin; row < members.end; ++row) {
      right += strongest[row][1] > strongest[row][0] ? 1 : 0;
    }
    weight += members.weight * static_cast<double>(right);
  }
  return weight;
}

Literals CellGrid::literals_of(std::uint32_t cell) const {
  Literals literals;
  for (std::size_t depth = layout_.size(); depth-- > 0;) {
    const auto& [input, peaks] = layout_[depth];
    const auto [parent, term] = links_[depth][cell];
    if (peaks.empty()) literals.push_back({.input = input, .levels = 1U << term});
    if (term > 0 && term < peaks.size())
      literals.push_back({input, {peaks[term - 1], peaks[term]}, true});
    if (term + 1 < peaks.size()) literals.push_back({input, {peaks[term], peaks[term + 1]}, false});
    cell = parent;
  }
  return literals;
}

std::vector<DraftRule> CellGrid::rules(std::size_t most) const {
  std::vector<std::uint32_t> order = positions_below(cells_.size());
  std::erase_if(order, [&](std::uint32_t cell) { return cells_[cell].certainty <= 0; });
  std::ranges::stable_sort(order, std::greater<>(), [&](std::uint32_t cell) {
    return cells_[cell].certainty * cells_[cell].total;
  });
  std::vector<std::uint32_t> leaders(rows_.classes.size(), no_cell);
  for (const std::uint32_t cell : order) {
    if (leaders[cells_[cell].group] == no_cell) leaders[cells_[cell].group] = cell;
  }
  std::stable_partition(order.begin(), order.end(),
                        [&](std::uint32_t cell) { return leaders[cells_[cell].group] == cell; });
  order.resize(std::min(most, order.size()));

  std::vector<DraftRule> rules;
  rules.reserve(order.size());
  for (const std::uint32_t cell : order) {
    rules.push_back({literals_of(cell), rows_.classes[cells_[cell].group].label});
  }
  return rules;
}

}  // namespace swarmsift::fuzzy
