#include "swarm/subset_space.hpp"

#include <algorithm>
#include <numeric>

namespace swarmsift {

std::size_t count_bits(const Bits& bits) {
  return static_cast<std::size_t>(std::count(bits.begin(), bits.end(), 1));
}

SubsetSpace SubsetSpace::of_width(std::size_t features) {
  SubsetSpace space{.free = Subset(features)};
  std::iota(space.free.begin(), space.free.end(), 0U);
  return space;
}

std::size_t SubsetSpace::most_bits() const { return std::min(width(), max_size - required.size()); }

void SubsetSpace::repair(Bits& bits, const std::vector<double>& priority) const {
  const std::size_t count = count_bits(bits);
  if (count < fewest_bits()) {
    bits[static_cast<std::size_t>(std::max_element(priority.begin(), priority.end()) -
                                  priority.begin())] = 1;
  }
  if (count <= most_bits()) return;
  std::vector<std::pair<double, std::size_t>> set;
  for (std::size_t d = 0; d < bits.size(); ++d) {
    if (bits[d] != 0) set.emplace_back(priority[d], d);
  }
  const auto kept = set.end() - static_cast<std::ptrdiff_t>(most_bits());
  std::nth_element(set.begin(), kept, set.end());
  std::for_each(set.begin(), kept, [&](const auto& bit) { bits[bit.second] = 0; });
}

Subset SubsetSpace::subset(const Bits& bits) const {
  Subset features = required;
  for (std::size_t d = 0; d < bits.size(); ++d) {
    if (bits[d] != 0) features.push_back(free[d]);
  }
  std::inplace_merge(features.begin(),
                     features.begin() + static_cast<std::ptrdiff_t>(required.size()),
                     features.end());
  return features;
}

}  // namespace swarmsift
