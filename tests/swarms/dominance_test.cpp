#include <gtest/gtest.h>

#include "swarms/bit_swarm.hpp"

namespace swarmsift {
namespace {

SubsetScore subset_of(std::uint32_t size, double fitness) { return {fitness, fitness, size}; }

constexpr Dominance as_published{.epsilon = 0.01};
constexpr Dominance with_third_clause{.epsilon = 0.01, .larger_may_win = true};

TEST(Dominance, SmallerSubsetWinsWithinEpsilon) {
  EXPECT_EQ(as_published.judge(subset_of(3, 0.895), subset_of(4, 0.90)), Verdict::wins);
  EXPECT_EQ(as_published.judge(subset_of(3, 0.89), subset_of(4, 0.90)), Verdict::wins);
  EXPECT_EQ(as_published.judge(subset_of(3, 0.88), subset_of(4, 0.90)), Verdict::loses);
}

TEST(Dominance, EqualSizeIsDecidedByAnyDifference) {
  EXPECT_EQ(as_published.judge(subset_of(4, 0.901), subset_of(4, 0.90)), Verdict::wins);
  EXPECT_EQ(as_published.judge(subset_of(4, 0.899), subset_of(4, 0.90)), Verdict::loses);
  EXPECT_EQ(as_published.judge(subset_of(4, 0.90), subset_of(4, 0.90)), Verdict::ties);
}

TEST(Dominance, LargerSubsetNeverWinsAsPublished) {
  EXPECT_EQ(as_published.judge(subset_of(5, 1.0), subset_of(4, 0.5)), Verdict::loses);
}

TEST(Dominance, ThirdClauseLetsALargerSubsetWinByMoreThanEpsilon) {
  EXPECT_EQ(with_third_clause.judge(subset_of(5, 0.92), subset_of(4, 0.90)), Verdict::wins);
  EXPECT_EQ(with_third_clause.judge(subset_of(5, 0.91), subset_of(4, 0.90)), Verdict::loses);
}

TEST(Dominance, IsNotTransitive) {
  EXPECT_EQ(with_third_clause.judge(subset_of(2, 0.892), subset_of(3, 0.90)), Verdict::wins);
  EXPECT_EQ(with_third_clause.judge(subset_of(1, 0.884), subset_of(2, 0.892)), Verdict::wins);
  EXPECT_EQ(with_third_clause.judge(subset_of(3, 0.90), subset_of(1, 0.884)), Verdict::wins);
}

}  // namespace
}  // namespace swarmsift
