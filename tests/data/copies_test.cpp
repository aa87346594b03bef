#include "data/copies.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <set>

#include "data/splits.hpp"
#include "support/tables.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

using testing::repeated;

// Answers to questions that mostly follow a row's class, as votes follow a party.
TableData answers(std::size_t rows, std::size_t questions, std::uint64_t seed) {
  TableData data = testing::noise(rows, questions, 2, seed);
  for (std::size_t f = 0; f < questions; ++f) {
    testing::add_signal(data, f, 2.2);
    for (double& cell : data.features[f].cells) cell = cell > 1.1 ? 1 : 0;
  }
  return data;
}

TEST(Copies, AreFoundWhateverTheirLabelsAndCounter) {
  TableData data = repeated(testing::noise(40, 3, 2, 1), 3, 10);
  data.labels.back() ^= 1U;
  Column& counter = data.features.emplace_back();
  for (int row = 0; row < 60; ++row) counter.cells.push_back(500 + row);
  const Table table(data);
  EXPECT_EQ(copy_count(table), 20U);
  for (std::uint32_t row = 0; row < 60; ++row) {
    EXPECT_EQ(originals_of(table)[row], row < 40 ? row : row % 10);
  }
}

TEST(Copies, OneMeasurementBesideFlagsIsEnoughToTellThem) {
  TableData data = answers(200, 5, 1);
  data.features.push_back(testing::noise(200, 1, 2, 2).features[0]);
  EXPECT_EQ(copy_count(Table(repeated(data, 2, 50))), 50U);
}

TEST(Copies, RowsThatRepeatByChanceAreNone) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    for (const std::size_t questions : {2, 5, 10, 16, 24}) {
      EXPECT_EQ(copy_count(Table(answers(500, questions, seed))), 0U) << questions;
    }
  }
}

TEST(Copies, DummiesOfCategoriesRepeatByChanceToo) {
  TableData data = testing::noise(600, 24, 2, 1);
  Random random(1);
  for (std::size_t row = 0; row < 600; ++row) {
    for (std::size_t first = 0; first < 24; first += 6) {
      const std::size_t level = random.below(6);
      for (std::size_t i = 0; i < 6; ++i) data.features[first + i].cells[row] = i == level ? 1 : 0;
    }
  }
  EXPECT_EQ(copy_count(Table(data)), 0U);
}

TEST(Copies, AreFoundInACoarseTableThatWasDoubledOrOversampled) {
  EXPECT_GE(copy_count(Table(repeated(answers(300, 8, 1), 2, 300))), 300U);
  EXPECT_GE(copy_count(Table(repeated(answers(300, 24, 1), 5, 60))), 240U);
}

TEST(Copies, AreFoundBehindRecordNumbersInAnyOrder) {
  TableData data = repeated(testing::noise(40, 3, 2, 1), 3, 40);
  Column& record = data.features.emplace_back();
  for (int row = 0; row < 120; ++row) record.cells.push_back(9000 - 7 * row);
  EXPECT_EQ(copy_count(Table(data)), 80U);
  std::iota(record.cells.begin(), record.cells.end(), 1000);
  Random(1).shuffle(record.cells);
  EXPECT_EQ(copy_count(Table(data)), 80U);
}

TEST(Copies, AreFoundInAnOversampledClassOfFewAnswers) {
  TableData data = testing::noise(400, 10, 2, 1);
  for (Column& column : data.features) {
    for (double& cell : column.cells) cell = cell > 0 ? 1 : 0;
  }
  for (std::size_t row = 0; row < 400; ++row) data.labels[row] = row < 40 ? 1 : 0;
  EXPECT_EQ(copy_count(Table(data)), 0U);
  EXPECT_GE(copy_count(Table(repeated(data, 6, 40))), 195U);
}

TEST(Copies, BlankRowsAndOneCommonRowAreNone) {
  for (const auto& [value, rows] : {std::pair(0.0, 4), {missing_cell, 4}, {5.0, 100}}) {
    TableData data = testing::noise(200, 4, 2, 1);
    for (Column& column : data.features) std::fill_n(column.cells.begin(), rows, value);
    EXPECT_EQ(copy_count(Table(data)), 0U) << value;
  }
}

bool parts_copies(const View& sample, const Folds& folds) {
  std::map<double, std::uint32_t> fold_of;
  for (std::size_t i = 0; i < folds.size(); ++i) {
    const double cell = sample.table.features()[0].cells[sample.rows[i]];
    if (fold_of.emplace(cell, folds[i]).first->second != folds[i]) return true;
  }
  return false;
}

TEST(Copies, StayTogetherInFoldsHoldoutsAndSamples) {
  Random random(1);
  for (int trial = 0; trial < 30; ++trial) {
    const std::size_t rows = 20 + random.below(60);
    const View all = testing::whole(
        repeated(testing::noise(rows, 2, 3, trial), 2 + random.below(4), 1 + random.below(rows)));
    for (const View& sample : {all, stratified_sample(all, rows, 1, random)}) {
      const Folds folds = stratified_folds(sample, 5, "", random);
      EXPECT_FALSE(parts_copies(sample, folds));
      EXPECT_EQ(std::set(folds.begin(), folds.end()), (std::set<std::uint32_t>{0, 1, 2, 3, 4}));
    }
    const Split split = stratified_split(all, 0.25, "", random);
    Folds sides(all.rows.size());
    for (const std::uint32_t row : split.test.rows) sides[row] = 1;
    EXPECT_FALSE(parts_copies(all, sides));
    EXPECT_NEAR(1.0 * split.test.rows.size() / all.rows.size(), 0.25, 0.12);
  }
}

TEST(Copies, JoinTheGroupsThatShareThem) {
  TableData data = repeated(testing::noise(40, 2, 2, 1), 2, 8);
  testing::add_groups(data, "patient", 4);
  const View sample = testing::whole(data);
  Random random(1);
  const Folds folds = stratified_folds(sample, 20, "patient", random);
  EXPECT_EQ(fold_count(folds), 10U);
  EXPECT_FALSE(parts_copies(sample, folds));
  for (std::size_t row = 0; row < 48; ++row) EXPECT_EQ(folds[row], folds[row / 4 * 4]);

  data = repeated(testing::noise(40, 2, 2, 1), 2, 40);
  testing::add_groups(data, "site", 40);
  EXPECT_THROW(stratified_folds(testing::whole(data), 2, "site", random), InputError);
}

TEST(Copies, ThatAFoldColumnPartsGoToOneOfTheirFolds) {
  TableData data = repeated(testing::noise(30, 2, 2, 1), 3, 15);
  testing::add_groups(data, "fold", 15);
  const View sample = testing::whole(data);
  const Folds folds = folds_from_column(sample, "fold", "");
  EXPECT_FALSE(parts_copies(sample, folds));
  EXPECT_EQ(fold_count(folds), 4U);
  EXPECT_EQ(Folds(folds.begin() + 15, folds.begin() + 30), Folds(15, 1));
}

}  // namespace
}  // namespace swarmsift
