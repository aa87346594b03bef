#include "data/rounds.hpp"

#include <gmock/gmock.h>

#include <set>

#include "support/tables.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

TEST(ForwardRounds, TrainOnEarlierRowsOfOtherGroupsAndTestEachRowOnce) {
  Random random(1);
  for (std::uint64_t trial = 0; trial < 50; ++trial) {
    TableData data = testing::noise(30 + random.below(100), 1, 2, trial);
    for (std::size_t row = 0; row < data.labels.size(); ++row)
      data.times.push_back(std::floor(static_cast<double>(row + random.below(12)) / 4));
    testing::add_groups(data, "patient", 3);
    const View all = testing::whole(data);
    std::set<std::uint32_t> tested;
    const std::string group = trial % 2 == 0 ? "patient" : "";
    for (const Folds& round : forward_rounds(all, 1 + random.below(10), 0.3, group)) {
      const auto [training, test] = split_at_fold(all, round, 0);
      ASSERT_FALSE(training.rows.empty() || test.rows.empty());
      for (const std::uint32_t row : test.rows) {
        ASSERT_TRUE(tested.insert(row).second);
        for (const std::uint32_t other : training.rows) {
          ASSERT_LT(data.times[other], data.times[row]);
          ASSERT_TRUE(group.empty() || other / 3 != row / 3);
        }
      }
    }
    EXPECT_GT(tested.size(), data.labels.size() / 4);
  }
}

TEST(ForwardRounds, OneTimeOrGroupsThatSpanAllTimesAreRefused) {
  TableData data = testing::noise(20, 1, 2, 1);
  data.times.assign(20, 5);
  EXPECT_THROW(forward_rounds(testing::whole(data), 3, 0.3, ""), InputError);
  for (std::size_t row = 0; row < 20; ++row) data.times[row] = static_cast<double>(row % 10);
  testing::add_groups(data, "patient", 10);
  EXPECT_THROW(forward_rounds(testing::whole(data), 3, 0.3, "patient"), InputError);
}

TEST(RoundsFromColumns, TakeTrainAndTestInAnyLetterCase) {
  TableData data = testing::noise(4, 1, 2, 1);
  data.set_aside = {{"a", ColumnKind::categorical, {0, 1, 2, 0}, {"Train", "TEST", "gap"}}};
  EXPECT_EQ(rounds_from_columns(testing::whole(data), {"a"}, ""),
            (Rounds{{no_fold, 0, unused_row, no_fold}}));
}

}  // namespace
}  // namespace swarmsift
