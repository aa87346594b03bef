#include "evaluate/calibration.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "evaluate/metrics.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {
namespace {

/// Scores whose true log-odds are `slope` times their own, in classes of 80% and 20%.
std::pair<Predictions, Target> scored_rows(std::size_t rows, double slope, Random& random) {
  std::vector<float> scores;
  Labels labels;
  for (std::size_t row = 0; row < rows; ++row) {
    labels.push_back(random.chance(0.2) ? 1 : 0);
    scores.insert(
        scores.end(),
        {0.0F, static_cast<float>(random.normal(labels.back() == 1 ? slope / 2 : -slope / 2))});
  }
  return {Predictions::of_scores(scores, 2), Target(labels, 2)};
}

TEST(Calibration, FindsTheTrueSlopeAndThePriorOdds) {
  Random random(1);
  for (const double slope : {0.3, 2.5}) {
    const auto [said, target] = scored_rows(50'000, slope, random);
    const Calibration calibration = fit_calibration(said, target);
    EXPECT_NEAR(calibration.slope, slope, 0.1);
    EXPECT_NEAR(calibration.biases[1] - calibration.biases[0], std::log(0.25), 0.08);
  }
}

TEST(Calibration, ScoresThatTellNothingGetTheLossOfChanceAndKeepTheirOrder) {
  Random random(2);
  auto [said, target] = scored_rows(2000, -0.1, random);
  EXPECT_GT(fit_calibration(said, target).slope, 0);
  cross_calibrate(said, target, {});
  EXPECT_NEAR(score_of(Metric::log_loss, target, said),
              definition_of(Metric::log_loss).chance(target), 0.005);
}

TEST(Calibration, ARowsOwnLabelDoesNotShapeItsProbabilities) {
  Random random(3);
  auto [said, target] = scored_rows(40, 1, random);
  // The last row shares the first one's unit, so its label cannot move it to another fifth.
  Labels labels = target.labels();
  std::vector<std::uint32_t> units(40);
  std::iota(units.begin(), units.end() - 1, 0U);
  cross_calibrate(said, target, units);
  const double in_first_unit = said.probabilities.back();
  labels.back() = 1 - labels.back();
  cross_calibrate(said, {labels, 2}, units);
  EXPECT_EQ(said.probabilities.back(), in_first_unit);
}

}  // namespace
}  // namespace swarmsift
