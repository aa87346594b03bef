#pragma once

#include <optional>
#include <vector>

#include "data/predictions.hpp"
#include "data/target.hpp"
#include "swarmsift/random.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// How the fits that were tested differ from the job's answer, if they only stand for it.
struct StandIns {
  /// The mean for a fit.
  double training_rows = 0.0;
  /// The answer's score less theirs, on rows that both have seen, if that was measured.
  double shift = 0.0;
};

/// Tested rows, once for each run, as a bootstrap draws them: by their units.
class Resampling {
 public:
  /// For each of the view's rows, `units` has a number that it shares with those that it is drawn
  /// with, and `fits` the position of the fit that it tested.
  Resampling(const View& tested, const std::vector<std::uint32_t>& units,
             std::vector<std::uint32_t> fits, const std::optional<StandIns>& stand_ins,
             Random& random);

  /// Without repeats.
  std::size_t rows() const { return rows_; }
  const Target& target() const { return target_; }

  struct Estimates {
    Estimate score;
    /// These are set if there is a baseline.
    std::optional<double> baseline;
    std::optional<Estimate> gain;
  };
  Estimates estimate(Metric metric, const Predictions& own, const Predictions* baseline,
                     Random& random) const;

 private:
  class Scorer;
  double rows_worth(Metric metric) const;

  Target target_;
  std::vector<std::uint32_t> fits_;
  std::optional<StandIns> stand_ins_;
  std::vector<std::uint32_t> blocks_;
  std::size_t units_ = 0;
  std::size_t rows_ = 0;
  /// Without copies.
  std::vector<double> class_rows_;
};

/// Wilson's 95% interval, for a share that is worth so many independent rows.
Estimate wilson(double share, double rows, double z = 1.96);

}  // namespace swarmsift
