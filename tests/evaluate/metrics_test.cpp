#include "evaluate/metrics.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace swarmsift {
namespace {

TEST(Metrics, MatchACaseWorkedByHand) {
  // Recalls are 3/4 and 1/2. F1 is 6/8 and 2/3, and 0 for class 2, which was only predicted.
  const Target truth({0, 0, 0, 0, 1, 1}, 4);
  const Predictions said{{0, 0, 0, 2, 1, 0}};
  EXPECT_DOUBLE_EQ(score_of(Metric::accuracy, truth, said), 4.0 / 6);
  EXPECT_DOUBLE_EQ(score_of(Metric::balanced_accuracy, truth, said), (0.75 + 0.5) / 2);
  EXPECT_DOUBLE_EQ(score_of(Metric::macro_f1, truth, said), (0.75 + 2.0 / 3) / 3);
  // (4 × 6 − (4 × 4 + 2 × 1)) / √((36 − 20)(36 − 18))
  EXPECT_DOUBLE_EQ(score_of(Metric::mcc, truth, said), 6 / std::sqrt(16.0 * 18));
}

TEST(Metrics, EachIsPerfectAt1AndTakesAWeightForRepeats) {
  const Target truth({0, 0, 1, 1, 2}, 3);
  const std::vector<double> weights{1, 2, 1, 1, 1};
  for (const auto& [name, metric] : names_of(Metric{})) {
    if (metric == Metric::automatic) continue;
    EXPECT_EQ(definition_of(metric).metric, metric);
    EXPECT_DOUBLE_EQ(score_of(metric, truth, {truth.labels()}), 1) << name;
    EXPECT_DOUBLE_EQ(score_of(metric, truth, {{0, 1, 1, 2, 2}}, weights),
                     score_of(metric, {{0, 0, 0, 1, 1, 2}, 3}, {{0, 1, 1, 1, 2, 2}}))
        << name;
    EXPECT_LE(score_of(metric, truth, {Labels(5, 0)}), definition_of(metric).chance(truth)) << name;
  }
}

TEST(Metrics, WeighTheClassesWithAMeanOf1) {
  using ::testing::DoubleEq;
  using ::testing::ElementsAre;
  const Target truth({0, 0, 0, 0, 1}, 2);
  EXPECT_THAT(class_weights(Metric::accuracy, truth), ElementsAre(1, 1));
  EXPECT_THAT(class_weights(Metric::balanced_accuracy, truth), ElementsAre(5.0 / 8, 2.5));
  EXPECT_THAT(class_weights(Metric::macro_f1, truth),
              ElementsAre(DoubleEq(5.0 / 6), DoubleEq(5.0 / 3)));
}

}  // namespace
}  // namespace swarmsift
