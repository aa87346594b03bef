#include <gtest/gtest.h>

#include <algorithm>

#include "jobs/select/relevance.hpp"
#include "jobs/select/sizing.hpp"
#include "jobs/select/stability.hpp"
#include "support/tables.hpp"
#include "swarms/subset_search.hpp"

namespace swarmsift {
namespace {

Order most_relevant(const TableData& data, std::size_t count) {
  const View sample = testing::whole(data);
  Order order = order_by(relevance(sample, sample.table.all_features(), {}));
  order.resize(count);
  std::sort(order.begin(), order.end());
  return order;
}

TEST(Relevance, FindsNumbersAndCategoriesThatMatterAlone) {
  TableData data = testing::noise(150, 40, 3, 1);
  testing::add_signal(data, 7, 1.0);
  data.features[30] = {
      .name = "colour", .kind = ColumnKind::categorical, .categories = {"a", "b", "c"}};
  for (const std::uint32_t label : data.labels) data.features[30].cells.push_back((label + 1) % 3);
  EXPECT_EQ(most_relevant(data, 2), (Order{7, 30}));
}

TEST(Relevance, FindsAFeatureOfManyRareCategories) {
  TableData data = testing::noise(600, 100, 2, 1);
  testing::label_by_code(data, 300);
  EXPECT_EQ(most_relevant(data, 1), (Order{100}));
}

TEST(Relevance, FindsAPairThatMattersOnlyTogetherAmongHundreds) {
  TableData data = testing::noise(200, 500, 2, 2);
  testing::label_by_parity(data, {123, 456});
  EXPECT_EQ(most_relevant(data, 2), (Order{123, 456}));
}

TEST(Relevance, FindsATripleThatMattersOnlyTogether) {
  TableData data = testing::noise(500, 12, 2, 3);
  testing::label_by_parity(data, {2, 5, 11});
  EXPECT_EQ(most_relevant(data, 3), (Order{2, 5, 11}));
}

TEST(Sizing, LadderIsUnbrokenUpToTenAndEndsAtTheCap) {
  EXPECT_EQ(size_ladder(8, 20, 7), (std::vector<std::size_t>{8, 9, 10, 12, 15, 18, 20}));
  EXPECT_EQ(size_ladder(8, 20, 4), (std::vector<std::size_t>{8, 10, 15, 20}));
  EXPECT_EQ(size_ladder(0, 0, 7), (std::vector<std::size_t>{0}));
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
