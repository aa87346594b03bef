#include "jobs/rules/bounds.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "jobs/rules/examples.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::rules {
namespace {

int digits_of(double number) {
  int digits = 1;
  while (std::stod(fmt::format("{:.{}e}", number, digits - 1)) != number) ++digits;
  return digits;
}

TEST(RoundestBetween, TakesTheFewestDigitsAndThenTheMiddle) {
  EXPECT_EQ(roundest_between(1.9, 3.0), 2);
  EXPECT_EQ(roundest_between(1.7, 1.8), 1.7);
  EXPECT_EQ(roundest_between(0.312, 0.389), 0.35);
  EXPECT_EQ(roundest_between(-2.47, -2.31), -2.4);
  EXPECT_EQ(roundest_between(-0.3, 12), 0);
  EXPECT_EQ(roundest_between(97, 130), 100);
  EXPECT_EQ(roundest_between(1.1e308, 1.7e308), 1.4e308);
  EXPECT_EQ(roundest_between(0.1 + 0.2, std::nextafter(0.1 + 0.2, 1)), 0.1 + 0.2);
}

TEST(RoundestBetween, MatchesASearchOfEveryThousandth) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const int low = static_cast<int>(random.below(4000)) - 2000;
    const int high = low + 1 + static_cast<int>(random.below(trial % 2 == 0 ? 15 : 150));
    int fewest = 99;
    for (int x = low; x < high; ++x) fewest = std::min(fewest, digits_of(x / 1000.0));
    const double found = roundest_between(low / 1000.0, high / 1000.0);
    EXPECT_TRUE(low / 1000.0 <= found && found < high / 1000.0);
    EXPECT_EQ(digits_of(found), fewest) << low << " to " << high;
  }
}

TEST(Bounds, LieInsideTheDataAndHaveNoDigitToSpare) {
  const Table table = read_table("data/wine.csv");
  for (const RulesOptions& options :
       {RulesOptions{}, RulesOptions{.plain = true, .particles = 20, .evaluations = 600}}) {
    const RuleModel model = testing::learn_once(table, options).model;
    ASSERT_GE(model.rules.size(), 2U);
    const Table used = conform(table, model.schema);
    for (const Rule& rule : model.rules) {
      for (const Condition& condition : rule.conditions) {
        std::vector<double> cells = used.features()[condition.feature].cells;
        std::sort(cells.begin(), cells.end());
        const auto next = std::upper_bound(cells.begin(), cells.end(), condition.value);
        ASSERT_TRUE(next != cells.begin() && next != cells.end());
        EXPECT_EQ(digits_of(condition.value), digits_of(roundest_between(next[-1], *next)));
      }
    }
  }
}

TEST(Binning, GivesEachOfAFewValuesItsOwnBinAndSharesManyEvenly) {
  const Column few{.cells = {7, -1, missing_cell, 7, 7, 7, 7, 2.5}};
  const Rows all{0, 1, 2, 3, 4, 5, 6, 7};
  EXPECT_EQ(bin_column(few, all, all, 3).front().bins,
            (std::vector<std::uint8_t>{2, 0, missing_bin, 2, 2, 2, 2, 1}));

  const View sample = testing::whole(testing::noise(640, 1, 2, 1));
  const BinnedColumn many =
      bin_column(sample.table.features()[0], sample.rows, sample.rows, 64).front();
  for (int bin = 0; bin < 64; ++bin) EXPECT_EQ(std::ranges::count(many.bins, bin), 10) << bin;
}

TEST(TrainingSet, KeepsTheExactRowsAndTheMissingCellsUnderItsNoise) {
  TableData data = testing::planted(300, 0, 1);
  for (std::size_t row = 0; row < 300; ++row) {
    if (data.labels[row] == 1) data.features[0].cells[row] = missing_cell;
  }
  Random random(1);
  const TrainingSet set = make_training_set(testing::whole(data), Metric::accuracy, random);
  ASSERT_EQ(set.sources.size(), 20 * 300U);
  EXPECT_EQ(set.exact.count(), 300U);
  const BinnedColumn& column = set.columns[0];
  std::size_t moved = 0;
  for (std::size_t position = 0; position < set.sources.size(); ++position) {
    const double cell = data.features[0].cells[set.sources[position]];
    ASSERT_EQ(column.bins[position] == missing_bin, is_missing(cell));
    const auto bin = std::ranges::lower_bound(column.values, cell) - column.values.begin();
    if (is_missing(cell) || column.bins[position] == bin) continue;
    ++moved;
    EXPECT_EQ(set.exact.count_with(RowSet::range(6000, position, position + 1)), 0U);
  }
  EXPECT_GT(moved, 3000U);
}

}  // namespace
}  // namespace swarmsift::rules
