#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/splits.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/scoring.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// Up to this many rows, the automatic estimate is nested. Above, one holdout is precise enough.
inline constexpr std::size_t most_rows_nested = 2000;

struct PlannedFit {
  std::size_t run = 0;
  std::optional<std::size_t> fold;
  std::uint64_t seed = 0;
  /// The test rows are empty if the fit is not judged.
  Split split;
  /// False for a fit that only gives the job's answer, or only calibrates.
  bool recorded = true;
  bool only_calibrates = false;
};

/// Every fit that a job makes. The first uses all the training rows and the job's own seed.
struct Plan {
  /// Empty without validation.
  std::string method;
  std::vector<PlannedFit> fits;
  std::vector<std::vector<std::uint32_t>> splits;
};

/// The splits depend on the table, the options and the seed alone, so that algorithms share them.
Plan plan_fits(const Table& table, const ValidationOptions& options, Metric metric,
               const std::string& group, const Runtime& runtime);

/// Throws InputError unless the table has a feature, a label for each row, and two classes or
/// values.
void check_learnable(const Table& table);

/// Throws InputError if the user's own splits would be followed by an estimate that splits at
/// random, unless that was asked for.
void check_own_splits(const ScoringOptions& scoring, const ValidationOptions& options);

/// Tells the user if some rows are copies of others.
void note_copies(const Table& table, const Runtime& runtime);

/// Whether the plan has more than the answer and one fit that stands for it.
bool has_many_fits(const Table& table, const ValidationOptions& options);

/// The options with a holdout of at most `most_rows`, if they mean a holdout of no given size.
ValidationOptions with_bounded_holdout(const Table& table, ValidationOptions options,
                                       std::size_t most_rows);

}  // namespace swarmsift
