#pragma once

#include <cstddef>
#include <vector>

#include "swarmsift/rule_model.hpp"

namespace swarmsift::rules {

/// What one fit gives. Its conditions' features are positions in the table.
struct Learnt {
  std::vector<Rule> rules;
  std::uint32_t default_label = 0;
  std::size_t evaluations = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, rules, default_label, evaluations);
  }
};

}  // namespace swarmsift::rules
