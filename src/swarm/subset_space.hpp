#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// One bit for each free feature.
using Bits = std::vector<std::uint8_t>;

/// The subsets that a search may propose: never empty, and never over the cap.
struct SubsetSpace {
  Subset free;
  /// In every subset.
  Subset required;
  /// The required features count towards it.
  std::size_t max_size = SIZE_MAX;

  static SubsetSpace of_width(std::size_t features);

  std::size_t width() const { return free.size(); }
  std::size_t fewest_bits() const { return required.empty() ? 1 : 0; }
  std::size_t most_bits() const;

  /// Clears the set bits of lowest priority, or sets the one of highest, until the bits are
  /// allowed.
  void repair(Bits& bits, const std::vector<double>& priority) const;
  Subset subset(const Bits& bits) const;
};

std::size_t count_bits(const Bits& bits);

}  // namespace swarmsift
