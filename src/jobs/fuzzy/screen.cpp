#include "jobs/fuzzy/screen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace swarmsift::fuzzy {
namespace {

constexpr std::size_t features_tried = 3;
// A new ramp is tried with so many more cut points on each side.
constexpr std::array<int, 4> widenings{0, 3, 8, 16};

struct Covered {
  float gain = 0;
  float loss = 0;

  Covered operator+(const Covered& other) const { return {gain + other.gain, loss + other.loss}; }
  Covered operator-(const Covered& other) const { return {gain - other.gain, loss - other.loss}; }
  Covered operator*(float share) const { return {gain * share, loss * share}; }
  float precision() const { return gain / (gain + loss + 1e-3F); }
  float fitness(Aim aim) const { return aim == Aim::profit ? gain - loss : gain * precision(); }
};

using Histogram = std::array<Covered, most_bins>;

/// The rows that a rule would change.
struct Affected {
  std::vector<std::uint32_t> rows;
  std::vector<Covered> covered;
};

struct Lead {
  Literal literal;
  float fitness = -std::numeric_limits<float>::infinity();
  /// For a new ramp, the cut points to which it may widen.
  Span room;
};

Affected affected_by(const std::vector<float>& gains) {
  Affected affected{std::vector<std::uint32_t>(gains.size()), std::vector<Covered>(gains.size())};
  std::size_t kept = 0;
  for (std::uint32_t row = 0; row < gains.size(); ++row) {
    affected.rows[kept] = row;
    kept += std::abs(gains[row]) > 1e-3F ? 1 : 0;
  }
  affected.rows.resize(kept);
  for (std::size_t i = 0; i < kept; ++i) {
    const float gain = gains[affected.rows[i]];
    affected.covered[i] = {std::max(gain, 0.0F), std::max(-gain, 0.0F)};
  }
  return affected;
}

Histogram histogram_of(const CodedRows::Feature& feature, const Affected& affected) {
  Histogram histogram{};
  for (std::size_t i = 0; i < affected.rows.size(); ++i) {
    Covered& bin = histogram[feature.bins[affected.rows[i]]];
    bin = bin + affected.covered[i];
  }
  return histogram;
}

// The best set of levels is a prefix of them, in the order of their precision.
Lead best_levels(std::uint32_t input, std::size_t levels, const Histogram& histogram, Aim aim) {
  std::array<std::uint32_t, most_bins> order{};
  std::iota(order.begin(), order.end(), 0U);
  std::sort(order.begin(), order.begin() + levels, [&](std::uint32_t first, std::uint32_t second) {
    return std::pair(-histogram[first].precision(), first) <
           std::pair(-histogram[second].precision(), second);
  });
  Lead lead;
  Literal literal{.input = input};
  Covered kept;
  for (std::size_t count = 0; count + 1 < levels; ++count) {
    kept = kept + histogram[order[count]];
    literal.levels |= 1U << order[count];
    if (kept.fitness(aim) > lead.fitness) lead = {literal, kept.fitness(aim)};
  }
  return lead;
}

// A ramp keeps about the mean of what the sharp cuts within it keep.
Lead best_ramp(std::uint32_t input, std::uint8_t cut_points, const std::vector<Span>& ramps,
               bool may_add, Histogram below, Aim aim) {
  std::partial_sum(below.begin(), below.begin() + cut_points, below.begin());
  Lead lead;
  const auto offer = [&](Span ramp, Span room, const Covered& under) {
    for (const bool above : {false, true}) {
      const float fitness = (above ? below[cut_points - 1] - under : under).fitness(aim);
      if (fitness > lead.fitness) lead = {{input, ramp, above}, fitness, room};
    }
  };
  const auto offer_new = [&](Span room) {
    if (!may_add) return;
    for (std::uint8_t cut = room.from; cut < room.to; ++cut) {
      offer({cut, static_cast<std::uint8_t>(cut + 1)}, room, below[cut]);
    }
  };
  std::uint8_t free_from = 0;
  for (const Span& ramp : ramps) {
    offer_new({free_from, ramp.from});
    const Covered sum = std::accumulate(&below[ramp.from], &below[ramp.to], Covered{});
    offer(ramp, ramp, sum * (1.0F / static_cast<float>(ramp.to - ramp.from)));
    free_from = ramp.to;
  }
  offer_new({free_from, static_cast<std::uint8_t>(cut_points - 1)});
  return lead;
}

// Appends the stem with the literal, unless that would only repeat or contradict one of its own.
void add_joined(Literals stem, const Literal& literal, std::vector<Literals>& found) {
  for (const Literal& held : stem) {
    if (held.input != literal.input) continue;
    const bool encloses = held.above ? held.ramp < literal.ramp : literal.ramp < held.ramp;
    if (!literal.is_numeric() || held.above == literal.above || !encloses) return;
  }
  stem.push_back(literal);
  if (found.empty() || found.back() != stem) found.push_back(std::move(stem));
}

}  // namespace

std::vector<Literals> Screen::extensions(const Literals& stem, const std::vector<float>& gains,
                                         Aim aim) const {
  const Affected affected = affected_by(gains);
  const bool is_full = condition_count(stem) >= max_conditions;
  const std::vector<std::vector<Span>> own = ramps_of({{stem}}, ramps.size());
  std::vector<Lead> leads;
  for (std::uint32_t input = 0; input < ramps.size(); ++input) {
    if (is_full && own[input].empty()) continue;
    const CodedRows::Feature& feature = rows.features[input];
    const Histogram histogram = histogram_of(feature, affected);
    std::vector<Span> taken;
    std::set_union(ramps[input].begin(), ramps[input].end(), own[input].begin(), own[input].end(),
                   std::back_inserter(taken));
    leads.push_back(feature.is_numeric()
                        ? best_ramp(input, static_cast<std::uint8_t>(feature.bin_count), taken,
                                    taken.size() + 1 < most_terms, histogram, aim)
                        : best_levels(input, feature.bin_count, histogram, aim));
  }
  const std::size_t tried = std::min(features_tried, leads.size());
  std::ranges::partial_sort(leads, leads.begin() + tried, {}, [](const Lead& lead) {
    return std::pair(-lead.fitness, lead.literal.input);
  });
  leads.resize(tried);

  std::vector<Literals> found;
  for (const auto& [literal, fitness, room] : leads) {
    for (const int more : widenings) {
      Literal wider = literal;
      wider.ramp = {static_cast<std::uint8_t>(std::max<int>(room.from, literal.ramp.from - more)),
                    static_cast<std::uint8_t>(std::min<int>(room.to, literal.ramp.to + more))};
      add_joined(stem, wider, found);
    }
  }
  return found;
}

}  // namespace swarmsift::fuzzy
