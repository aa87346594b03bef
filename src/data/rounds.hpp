#pragma once

#include <string>
#include <vector>

#include "data/splits.hpp"

namespace swarmsift {

/// A cross-validation whose tested rows are pooled. The usual kind is one round of many folds.
/// Where a fold must not train on all the others, each is a round of its own, and is fold 0 there.
using Rounds = std::vector<Folds>;

// In these, a tested row that shares its group with a training row, or copies one, is not used.

/// For a table with times. The rows after the earliest share `first` are cut into `count` periods,
/// and each is tested on what came before it. Rows of one time stay together, so there may be
/// fewer.
Rounds forward_rounds(const View& sample, std::size_t count, double first,
                      const std::string& group);

/// One round for each set-aside column, whose cells say "train", "test" or anything else.
Rounds rounds_from_columns(const View& sample, const std::vector<std::string>& columns,
                           const std::string& group);

/// Folds in time begin after this share of the rows, since fits on fewer tell little.
inline constexpr double first_training_share = 1.0 / 3;

}  // namespace swarmsift
