#pragma once

#include <optional>

#include "swarmsift/tune.hpp"

namespace swarmsift {

class Problems;

/// Unless the options say otherwise, a taller table is tuned on a sample of so many rows.
inline constexpr std::size_t default_tuning_rows = 2000;

struct TunedSvm {
  SvmOptions svm;
  /// Each is unset if time ran out before it was known. Without a `cv_score`, `svm` is as given.
  std::optional<double> cv_score;
  std::optional<double> untuned_cv_score;
  std::size_t rows = 0;
};

/// Tunes C and γ, or C alone for the linear kernel, from those in `scoring`, which only a higher
/// score replaces. Its folds are those of any other search with the runtime's seed and as many
/// rows.
TunedSvm tune_svm(const Sample& training, const Subset& features, const ScoringOptions& scoring,
                  const TuneBudget& budget, const Runtime& runtime);

void add_tune_problems(Problems& problems);

}  // namespace swarmsift
