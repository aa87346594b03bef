#include "evaluate/held_out.hpp"

#include <gtest/gtest.h>

#include "support/tables.hpp"

namespace swarmsift {
namespace {

HeldOut with_first_rows_wrong(std::size_t wrong, std::size_t runs, const std::string& group) {
  TableData data = testing::noise(100, 1, 2, 1);
  testing::add_groups(data, "patient", 10);
  const Table table(data);
  TestedRows tested{0, table.all_rows(), {{table.labels()}, Predictions{table.labels()}}};
  for (std::size_t row = 0; row < wrong; ++row) tested.said.own.labels[row] ^= 1U;
  std::vector<TestedRows> all;
  for (; tested.run < runs; ++tested.run) all.push_back(tested);
  Random random(1);
  return summarise(table, all, Metric::accuracy, group, {}, random);
}

TEST(HeldOut, IntervalIsWilsonsForIndependentRows) {
  // Wilson's interval is 0.711 to 0.867 for 80 of 100, and 0.963 to 1 for all of them.
  // The bootstrap knows the variance only to about a tenth.
  const HeldOut held_out = with_first_rows_wrong(20, 1, "");
  EXPECT_DOUBLE_EQ(held_out.score.value, 0.8);
  EXPECT_NEAR(held_out.score.low, 0.711, 0.015);
  EXPECT_NEAR(held_out.score.high, 0.867, 0.01);
  EXPECT_NEAR(held_out.gain.value().high, -0.2 + 1.98 * std::hypot(0.04, 0.01), 0.01);
  EXPECT_EQ(held_out.confusion, (std::vector<std::vector<std::size_t>>{{40, 10}, {10, 40}}));
  EXPECT_EQ(held_out.majority_rate, 0.5);
  EXPECT_NEAR(with_first_rows_wrong(0, 1, "").score.low, 0.963, 0.002);
}

TEST(HeldOut, ManyRowsGetTheBinomialInterval) {
  const Table table(testing::noise(10'000, 1, 2, 1));
  TestedRows tested{0, table.all_rows(), {{table.labels()}, Predictions{table.labels()}}};
  for (std::size_t row = 0; row < 10'000; row += 5) tested.said.own.labels[row] ^= 1U;
  Random random(1);
  const HeldOut held_out = summarise(table, {tested}, Metric::accuracy, "", {}, random);
  // The deviation is √(0.8 × 0.2 / 10,000).
  EXPECT_DOUBLE_EQ(held_out.score.value, 0.8);
  EXPECT_NEAR(held_out.score.low, 0.8 - 1.96 * 0.004, 0.001);
  EXPECT_NEAR(held_out.gain.value().high, -0.2 + 1.96 * 0.004, 0.001);
}

TEST(HeldOut, RepeatingTheSameRowsDoesNotNarrowTheInterval) {
  EXPECT_NEAR(with_first_rows_wrong(20, 10, "").score.low,
              with_first_rows_wrong(20, 1, "").score.low, 1e-9);
}

TEST(HeldOut, ErrorsThatComeByGroupWidenTheInterval) {
  EXPECT_LT(with_first_rows_wrong(20, 1, "patient").score.low, 0.55);
}

TEST(HeldOut, ARareClassWidensTheIntervalOfBalancedAccuracy) {
  TableData data = testing::noise(500, 1, 2, 1);
  for (std::size_t row = 0; row < 500; ++row) data.labels[row] = row < 5 ? 1 : 0;
  const Table table(data);
  Random random(1);
  // The classes are worth 4 / (1/5 + 1/495) = 19.8 rows, and 19.8 / (19.8 + 1.96²) = 0.837.
  EXPECT_NEAR(summarise(table, {{0, table.all_rows(), {{table.labels()}}}},
                        Metric::balanced_accuracy, "", {}, random)
                  .score.low,
              0.837, 0.002);
}

TEST(HeldOut, CopiesCountAsOneRow) {
  const Table table(testing::repeated(testing::noise(100, 2, 2, 1), 4, 100));
  TestedRows tested{0, table.all_rows(), {{table.labels()}}};
  for (std::size_t row = 0; row < 400; row += 5) tested.said.own.labels[row] ^= 1U;
  Random random(1);
  EXPECT_NEAR(summarise(table, {tested}, Metric::accuracy, "", {}, random).score.low, 0.711, 0.015);
}

double reach_of_five_folds(const std::vector<std::size_t>& wrong_of_1000) {
  const Table table(testing::noise(5000, 1, 2, 1));
  std::vector<TestedRows> folds(5);
  for (std::uint32_t row = 0; row < 5000; ++row) {
    folds[row / 1000].rows.push_back(row);
    folds[row / 1000].said.own.labels.push_back(table.labels()[row] ^
                                                (row % 1000 < wrong_of_1000[row / 1000] ? 1U : 0U));
  }
  Random random(1);
  const Estimate score =
      summarise(table, folds, Metric::accuracy, "", StandIns{4000}, random).score;
  return (score.high - score.low) / 2;
}

TEST(HeldOut, FitsThatStandForTheAnswerWidenTheIntervalAndUnlikeOnesMore) {
  // 1.96 √(0.8 × 0.2 / 5000 × (1 + 0.75 × 5000 / 4000))
  EXPECT_NEAR(reach_of_five_folds({200, 200, 200, 200, 200}), 0.0154, 0.0015);
  // A sixth value lies within t₄ · s · √(1 + 1/5) of the mean of five, and s is 0.05.
  EXPECT_NEAR(reach_of_five_folds({150, 150, 200, 250, 250}), 2.776 * 0.05 * 1.095, 0.02);
  // The same holds near a perfect score, where the upper half is cut off. Here s is 0.0447.
  EXPECT_NEAR(reach_of_five_folds({0, 0, 0, 0, 100}), (2.776 * 0.0447 * 1.095 + 0.02) / 2, 0.01);
}

TEST(HeldOut, AMetricThatCanBeNegativeGetsAnIntervalBelowZero) {
  const Table table(testing::noise(400, 1, 2, 1));
  TestedRows tested{0, table.all_rows(), {{table.labels()}}};
  for (std::size_t row = 0; row < 300; ++row) tested.said.own.labels[row] ^= 1U;
  Random random(1);
  const HeldOut held_out = summarise(table, {tested}, Metric::mcc, "", {}, random);
  // With even classes, MCC is twice the accuracy less 1. Wilson has 0.210 to 0.295 for 100 of 400.
  EXPECT_DOUBLE_EQ(held_out.score.value, -0.5);
  EXPECT_NEAR(held_out.score.low, -0.58, 0.015);
  EXPECT_NEAR(held_out.score.high, -0.41, 0.015);
  EXPECT_EQ(held_out.chance, 0);
}

TEST(HeldOut, TwoGroupsProveNothing) {
  TableData data = testing::noise(200, 1, 2, 1);
  testing::add_groups(data, "site", 100);
  const Table table(data);
  TestedRows tested{0, table.all_rows(), {{table.labels()}}};
  for (std::size_t row = 0; row < 20; ++row) tested.said.own.labels[row] ^= 1U;
  Random random(1);
  EXPECT_FALSE(summarise(table, {tested}, Metric::accuracy, "site", {}, random).beats_chance());
}

}  // namespace
}  // namespace swarmsift
