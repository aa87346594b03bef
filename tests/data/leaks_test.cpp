#include "data/leaks.hpp"

#include <gtest/gtest.h>

#include "support/tables.hpp"

namespace swarmsift {
namespace {

TableData sorted_by_class(std::size_t rows, std::size_t features, std::size_t block) {
  TableData data = testing::noise(rows, features, 2, 1);
  for (std::size_t row = 0; row < rows; ++row) data.labels[row] = row / block % 2;
  return data;
}

TEST(Leaks, AColumnThatNearlyEqualsTheLabelIsFoundEvenIfAClassIsRare) {
  for (const std::size_t one_in : {2, 50}) {
    for (const std::size_t rows : {1000, 20'000}) {
      TableData data = testing::noise(rows, 3, 2, 1);
      for (std::size_t row = 0; row < rows; ++row) {
        data.labels[row] = row % one_in == 0 ? 1 : 0;
        data.features[1].cells[row] = data.labels[row] ^ (row % 1000 == 7 ? 1U : 0U);
      }
      data.features[2] = {"words", ColumnKind::categorical, data.features[1].cells, {"no", "yes"}};
      EXPECT_EQ(find_leaks(data), (std::vector{Leak::none, Leak::values, Leak::values}));
    }
  }
}

TEST(Leaks, GapsAndCountersAreToldFromAStrongFeature) {
  TableData data = sorted_by_class(300, 4, 30);
  for (std::size_t row = 0; row < 300; ++row) {
    if (data.labels[row] == 1) data.features[0].cells[row] = missing_cell;
    data.features[1].cells[row] = 7000 + 10 * static_cast<double>(row);
    if (row % 3 == 0) data.features[2].cells[row] = missing_cell;
  }
  testing::add_signal(data, 3, 3.0);
  EXPECT_EQ(find_leaks(data), (std::vector{Leak::gaps, Leak::counter, Leak::none, Leak::none}));
}

TEST(Leaks, ChanceSeparatorsAndTiesInASortedFileAreNone) {
  // About twenty of these columns separate the classes.
  EXPECT_EQ(find_leaks(sorted_by_class(12, 10'000, 6)), std::vector(10'000, Leak::none));
  TableData data = sorted_by_class(400, 2, 200);
  for (double& cell : data.features[0].cells) cell = cell > 0 ? 1 : 0;
  testing::add_groups(data, "name", 1);
  data.features[1] = data.set_aside[0];
  EXPECT_EQ(find_leaks(data), std::vector(2, Leak::none));
}

TEST(Leaks, NeighboursAreAlikeInASeriesButNotInAFileSortedByClass) {
  TableData data = sorted_by_class(400, 3, 50);
  TableData apart = data;
  for (std::size_t f = 0; f < 3; ++f) testing::add_signal(apart, f, 30);
  EXPECT_FALSE(has_alike_neighbours(apart));

  for (Column& column : data.features) {
    for (std::size_t row = 1; row < 400; ++row) column.cells[row] += column.cells[row - 1];
  }
  EXPECT_TRUE(has_alike_neighbours(data));
  // Neighbours tell nothing if their classes are drawn apart.
  Random(1).shuffle(data.labels);
  EXPECT_FALSE(has_alike_neighbours(data));
}

TEST(Leaks, GapsThatTellOneOfThreeClassesAreOne) {
  TableData data = testing::noise(150, 2, 3, 1);
  for (std::size_t row = 0; row < 150; ++row) {
    if (data.labels[row] != 2) data.features[1].cells[row] = missing_cell;
  }
  EXPECT_EQ(find_leaks(data), (std::vector{Leak::none, Leak::gaps}));
}

}  // namespace
}  // namespace swarmsift
