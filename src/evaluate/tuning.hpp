#pragma once

#include <optional>
#include <vector>

#include "evaluate/cross_validation.hpp"
#include "swarms/real_swarm.hpp"
#include "swarmsift/tune.hpp"

namespace swarmsift {

/// Unless the options say otherwise, a taller table is tuned on a sample of so many rows.
inline constexpr std::size_t default_tuning_rows = 2000;

/// QPSO over the parameters' logarithms, for the best score. It first proposes their own values.
class ParameterSearch final : public Search<Parameters, SubsetScore> {
 public:
  ParameterSearch(const std::vector<Tunable>& tunables, const TuneBudget& budget,
                  const Random& random);

  std::optional<Proposal<Parameters, SubsetScore>> ask() override;
  void tell(std::size_t ticket, const SubsetScore& score, Verdict verdict) override;
  double progress() const override { return swarm_.progress(); }

  /// The start wins a tie.
  const Parameters& best() const { return best_; }
  std::optional<double> best_score() const { return best_score_; }
  std::optional<double> start_score() const { return start_score_; }

 private:
  Parameters start_;
  RealSwarm swarm_;
  /// By ticket. Empty before a particle's first proposal.
  std::vector<Parameters> proposed_;
  Parameters best_;
  std::optional<double> best_fitness_;
  std::optional<double> best_score_;
  std::optional<double> start_score_;
};

struct TunedRecipe {
  Recipe recipe;
  /// Each is unset if time ran out before it was known. Without a `cv_score`, nothing was tuned.
  std::optional<double> cv_score;
  std::optional<double> untuned_cv_score;
  std::size_t rows = 0;
};

/// Tunes the estimator's parameters from those in `scoring`, which only a better score replaces.
/// Its folds are those of any other search with the runtime's seed and as many rows.
TunedRecipe tune_recipe(const View& training, const Subset& features, const ScoringOptions& scoring,
                        const TuneBudget& budget, const Runtime& runtime);

}  // namespace swarmsift
