#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// The training rows that a rule decides, and those of them that have its class.
struct Coverage {
  std::size_t rows = 0;
  std::size_t correct = 0;
};

/// For each rule and then the default, a score for each class, which a calibration turns into
/// probabilities.
using RuleScores = std::vector<std::vector<double>>;

/// Why a rule model predicts what it does.
struct Explanation {
  /// Each rule in the words that a result prints. The last is the default, which decides the rows
  /// that no rule covers.
  std::vector<std::string> rules;
  /// For each row, the position in `rules` of the one that decided it.
  std::vector<std::uint32_t> deciding;
};

}  // namespace swarmsift
