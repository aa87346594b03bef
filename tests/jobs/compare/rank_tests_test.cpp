#include "jobs/compare/rank_tests.hpp"

#include <gtest/gtest.h>

namespace swarmsift {
namespace {

// The expected values that are not worked out here are SciPy's.

TEST(RankTests, WilcoxonIsExactForFewPairs) {
  EXPECT_DOUBLE_EQ(wilcoxon_p({8.1, 7.3, 9.0, 6.4, 7.7, 8.8, 5.9, 7.0},
                              {7.0, 7.5, 7.6, 6.0, 6.8, 7.1, 6.2, 6.3}),
                   0.0390625);
  // The zero is dropped, and 2 of the 8 signings of three tied ranks are as extreme.
  EXPECT_DOUBLE_EQ(wilcoxon_p({1, 2, 3, 4}, {0, 1, 2, 4}), 0.25);
  EXPECT_EQ(wilcoxon_p({1, 2}, {1, 2}), 1.0);
}

TEST(RankTests, WilcoxonIsApproximateForMany) {
  std::vector<double> differences;
  differences.reserve(250);
  for (int i = 0; i < 250; ++i) differences.push_back(i % 5 < 3 ? i + 1 : -i - 1);
  EXPECT_NEAR(wilcoxon_p(differences, std::vector<double>(250)), 0.0090467011, 1e-9);
}

TEST(RankTests, HolmMultipliesByTheRemainingCountAndNeverFalls) {
  EXPECT_EQ(holm_corrected({0.25, 0.0625, 0.1875}), (std::vector{0.375, 0.1875, 0.375}));
}

TEST(RankTests, FriedmanCorrectsForTies) {
  const Ranking ranking = friedman({{1, 2, 3}, {1, 3, 2}, {2, 1, 3}, {1, 1, 3}});
  EXPECT_EQ(ranking.mean_ranks, (std::vector{1.375, 1.875, 2.75}));
  EXPECT_NEAR(ranking.p, 0.1266071028, 1e-9);
}

}  // namespace
}  // namespace swarmsift
