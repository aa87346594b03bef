#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "fuzzy/scale.hpp"
#include "swarm/bit_swarm.hpp"

namespace swarmsift::fuzzy {

/// One feature of a grid.
struct Axis {
  /// A position in the list of scales.
  std::uint32_t scale = 0;
  /// The rungs at which its terms peak, ascending. The terms of a categorical feature are its
  /// levels.
  std::vector<std::uint8_t> peaks;

  bool operator==(const Axis&) const = default;
};

using Layout = std::vector<Axis>;

/// The same features, with so many terms spread evenly over each ladder.
Layout refined(Layout layout, std::size_t terms, const std::vector<Scale>& scales);

/// The paper's encoding. Each feature has a bit that says whether the grid uses it, and then
/// `peak_places` bits that say where its terms peak.
struct GridCode {
  /// Further features that are switched on are ignored.
  std::size_t most_features = 4;
  /// Further peaks are thinned out evenly.
  std::size_t most_terms = 3;

  /// Every string is a grid: it has at least the first feature, and two terms on each.
  Layout decode(const Bits& bits, const std::vector<Scale>& scales) const;
  /// For each bit, the chance of a 1 in a random start: a half, or less to stay within the caps.
  std::vector<double> start(std::size_t features) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, most_features, most_terms);
  }
};

}  // namespace swarmsift::fuzzy
