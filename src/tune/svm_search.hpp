#pragma once

#include <optional>
#include <vector>

#include "swarm/real_swarm.hpp"
#include "swarmsift/tune.hpp"

namespace swarmsift {

/// QPSO over log₂ C and log₂ γ, for the highest score. Its first proposal is `start` itself.
class SvmSearch final : public Search<SvmOptions, double> {
 public:
  /// `natural_gamma` centres the range of γ. For the RBF kernel, `start` must have a γ.
  SvmSearch(const SvmOptions& start, double natural_gamma, const TuneBudget& budget,
            const Random& random);

  std::optional<Proposal<SvmOptions, double>> ask() override;
  void tell(std::size_t ticket, const double& score, Verdict verdict) override;
  double progress() const override { return swarm_.progress(); }

  /// The start wins a tie.
  const SvmOptions& best() const { return best_; }
  std::optional<double> best_score() const { return best_score_; }
  std::optional<double> start_score() const { return start_score_; }

 private:
  SvmOptions start_;
  RealSwarm swarm_;
  /// By ticket. Empty before a particle's first proposal.
  std::vector<std::optional<SvmOptions>> proposed_;
  SvmOptions best_;
  std::optional<double> best_score_;
  std::optional<double> start_score_;
};

}  // namespace swarmsift
