#include "data/target.hpp"

#include <algorithm>

namespace swarmsift {

Target::Target(Labels labels, std::size_t class_count)
    : labels_(std::move(labels)), class_counts_(class_count) {
  for (const std::uint32_t label : labels_) ++class_counts_[label];
}

std::size_t Target::present_classes() const {
  return class_counts_.size() - static_cast<std::size_t>(std::ranges::count(class_counts_, 0U));
}

std::uint32_t Target::majority_class() const {
  return static_cast<std::uint32_t>(std::ranges::max_element(class_counts_) -
                                    class_counts_.begin());
}

double Target::majority_rate() const {
  return static_cast<double>(class_counts_[majority_class()]) / static_cast<double>(size());
}

Target Target::at(const Rows& positions) const {
  Labels labels;
  labels.reserve(positions.size());
  for (const std::uint32_t position : positions) labels.push_back(labels_[position]);
  return {std::move(labels), class_counts_.size()};
}

}  // namespace swarmsift
