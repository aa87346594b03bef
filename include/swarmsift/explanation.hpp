#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// Why a rule model predicts what it does.
struct Explanation {
  /// Each rule in the words that a result prints. The last is the default, which decides the rows
  /// that no rule covers.
  std::vector<std::string> rules;
  /// For each row, the position in `rules` of the one that decided it.
  std::vector<std::uint32_t> deciding;
};

}  // namespace swarmsift
