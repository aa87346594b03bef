#include "jobs/select/sizing.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "jobs/select/stability.hpp"
#include "support/tables.hpp"
#include "swarms/subset_search.hpp"

namespace swarmsift {
namespace {

TEST(Sizing, LadderGrowsByItsFinenessAndEndsAtTheCap) {
  EXPECT_EQ(size_ladder(6, 20, 4), (std::vector<std::size_t>{6, 7, 8, 10, 12, 15, 18, 20}));
  EXPECT_EQ(size_ladder(1, 10, 2), (std::vector<std::size_t>{1, 2, 3, 4, 6, 9, 10}));
  EXPECT_EQ(size_ladder(0, 0, 4), (std::vector<std::size_t>{0}));
}

TEST(Sizing, TheLowestGainMatchesACaseWorkedByHand) {
  // The differences 1, 0, 1, 0 have a mean of 1/2 and a standard error of 1/4.
  const std::vector<float> scores{1, 1, 1, 0};
  const std::vector<float> others{0, 1, 0, 0};
  EXPECT_DOUBLE_EQ(lowest_gain(scores, others, 3), -0.25);
}

TEST(Sizing, TheFirstCurveGivesWayOnlyToAClearlyBetterOne) {
  const auto curve = [](std::size_t first_right, std::size_t end) {
    std::vector<float> rows(100);
    for (std::size_t row = first_right; row < end; ++row) rows[row] = 1;
    return SizeCurve{{1}, {rows}};
  };
  EXPECT_EQ(best_curve({curve(0, 50), curve(48, 100)}, 0.01), 0U);
  EXPECT_EQ(best_curve({curve(0, 50), curve(48, 100), curve(0, 60)}, 0.01), 2U);
}

TEST(Sizing, AFeatureMustGainItsPrice) {
  const auto flat = [](float credit) { return std::vector<float>(1000, credit); };
  const SizeCurve curve{{1, 2, 3}, {flat(0.70F), flat(0.90F), flat(0.91F)}};
  Random random(1);
  EXPECT_EQ(best_size(curve, 0.005, random), 3U);
  EXPECT_EQ(best_size(curve, 0.02, random), 2U);
  EXPECT_EQ(best_size(curve, 0.3, random), 1U);
}

TEST(Stability, MatchesACaseWorkedByHand) {
  // The shares are 1, 1/2, 1/2 and 0, so mean(s²) = 1/4, q = 1/2, and the index is 0.
  const Table table(testing::noise(2, 4, 2, 1));
  const auto frequencies =
      feature_frequencies(table, {{.features = {"x1", "x2"}}, {.features = {"x0", "x2"}}});
  ASSERT_EQ(frequencies.size(), 3U);
  EXPECT_EQ(frequencies[0].feature, "x2");
  EXPECT_EQ(frequencies[1].share, 0.5);
  EXPECT_DOUBLE_EQ(stability_index(frequencies, 4, 2), 0.0);
  EXPECT_EQ(stability_index({{"x0", 1.0}}, 4, 2), 1.0);
}

}  // namespace
}  // namespace swarmsift
