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

TEST(Metrics, ThoseOfLabelsArePerfectAt1AndTakeAWeightForRepeats) {
  const Target truth({0, 0, 1, 1, 2}, 3);
  const std::vector<double> weights{1, 2, 1, 1, 1};
  for (const auto& [name, metric] : names_of(Metric{})) {
    if (metric == Metric::automatic) continue;
    EXPECT_EQ(definition_of(metric).metric, metric);
    if (definition_of(metric).output != Output::labels) continue;
    EXPECT_DOUBLE_EQ(score_of(metric, truth, {truth.labels()}), 1) << name;
    EXPECT_DOUBLE_EQ(score_of(metric, {truth.labels(), 3, weights}, {{0, 1, 1, 2, 2}}),
                     score_of(metric, {{0, 0, 0, 1, 1, 2}, 3}, {{0, 1, 1, 1, 2, 2}}))
        << name;
    EXPECT_LE(score_of(metric, truth, {Labels(5, 0)}), definition_of(metric).chance(truth)) << name;
  }
}

// A row's influence is the derivative of the score by its weight, times the total weight.
TEST(Metrics, APseudoValueIsTheScorePlusTheRowsInfluence) {
  Random random(1);
  constexpr std::size_t rows = 30;
  for (const std::size_t classes : {0U, 2U, 3U}) {
    Labels labels;
    std::vector<double> values;
    std::vector<double> weights;
    Predictions said;
    for (std::size_t row = 0; row < rows; ++row) {
      labels.push_back(classes > 0 ? row % classes : 0);
      values.push_back(random.normal());
      weights.push_back(0.5 + random.uniform());
      said.values.push_back(values.back() + random.normal());
      for (std::size_t k = 0; k < classes; ++k)
        said.probabilities.push_back((1.0 + static_cast<double>(random.below(6))) / 8);
    }
    const auto target = [&] {
      return classes > 0 ? Target(labels, classes, weights) : Target::of_values(values, weights);
    };
    for (const auto& [name, metric] : names_of(Metric{})) {
      if (metric == Metric::automatic) continue;
      const MetricDefinition& definition = definition_of(metric);
      if (definition.score != nullptr || (definition.output == Output::values) != (classes == 0))
        continue;
      const double score = score_of(metric, target(), said);
      const std::vector<double> pseudo = definition.pseudo_values(target(), said);
      for (std::size_t row = 0; row < rows; ++row) {
        weights[row] += 1e-6;
        const double slope = (score_of(metric, target(), said) - score) / 1e-6;
        weights[row] -= 1e-6;
        EXPECT_NEAR(pseudo[row], score + target().total_weight() * slope, 1e-4) << name;
      }
    }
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
