#include "data/splits.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "support/tables.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

bool shares_a_group(const Split& split, std::size_t group_size) {
  std::set<std::size_t> trained;
  for (const std::uint32_t row : split.training.rows) trained.insert(row / group_size);
  return std::any_of(split.test.rows.begin(), split.test.rows.end(),
                     [&](std::uint32_t row) { return trained.contains(row / group_size); });
}

TEST(Splits, FoldsSpreadEveryClassEvenly) {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const View sample =
        testing::whole(testing::noise(5 + random.below(90), 1, 2 + random.below(4), 1));
    const std::size_t wanted = 2 + random.below(12);
    const Folds folds = stratified_folds(sample, wanted, "", random);
    const std::size_t count = fold_count(folds);
    ASSERT_EQ(count, std::min(wanted, sample.rows.size()));
    for (std::uint32_t fold = 0; fold < count; ++fold) {
      const auto counts = split_at_fold(sample, folds, fold).test.class_counts();
      for (std::size_t c = 0; c < counts.size(); ++c) {
        EXPECT_LT(std::abs(1.0 * counts[c] - 1.0 * sample.class_counts()[c] / count), 1.0);
      }
    }
  }
}

TEST(Splits, NoGroupIsOnBothSidesAndNoSideIsEmpty) {
  Random random(2);
  for (int trial = 0; trial < 50; ++trial) {
    TableData data = testing::noise(20 + random.below(80), 1, 3, 1);
    const std::size_t size = 1 + random.below(10);
    testing::add_groups(data, "patient", size);
    const View sample = testing::whole(data);
    const Folds folds = stratified_folds(sample, 10, "patient", random);
    std::vector<Split> splits{stratified_split(sample, 0.1, "patient", random)};
    for (std::uint32_t fold = 0; fold < fold_count(folds); ++fold) {
      splits.push_back(split_at_fold(sample, folds, fold));
    }
    for (const Split& split : splits) {
      EXPECT_FALSE(split.test.rows.empty() || split.training.rows.empty());
      EXPECT_FALSE(shares_a_group(split, size));
    }
  }
}

TEST(Splits, AFoldColumnMayNotDivideAGroup) {
  TableData data = testing::noise(12, 1, 2, 1);
  testing::add_groups(data, "fold", 6);
  testing::add_groups(data, "three", 3);
  testing::add_groups(data, "four", 4);
  const View sample = testing::whole(data);
  EXPECT_EQ(folds_from_column(sample, "fold", "three"),
            (Folds{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1}));
  EXPECT_THROW(folds_from_column(sample, "fold", "four"), InputError);
}

TEST(Splits, RareClassesSurviveHoldoutsAndSamples) {
  TableData data = testing::noise(101, 1, 3, 1);
  data.labels.assign(101, 0);
  data.labels[0] = 1;
  std::fill_n(data.labels.begin() + 1, 10, 2);
  Random random(3);
  const View sample = testing::whole(data);
  EXPECT_EQ(stratified_split(sample, 0.3, "", random).test.class_counts(),
            (std::vector<std::size_t>{27, 0, 3}));
  EXPECT_EQ(stratified_sample(sample, 20, 5, random).class_counts(),
            (std::vector<std::size_t>{18, 1, 5}));
}

}  // namespace
}  // namespace swarmsift
