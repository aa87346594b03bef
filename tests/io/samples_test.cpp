#include <gtest/gtest.h>

#include "swarmsift/read.hpp"

namespace swarmsift {

TEST(Samples, IrisHasFourMeasurementsAndThreeClasses) {
  const Table table = read_table("data/iris.csv");
  EXPECT_EQ(table.row_count(), 150U);
  EXPECT_EQ(table.features().size(), 4U);
  EXPECT_EQ(table.features()[0].cells[0], 5.1);
  EXPECT_EQ(table.classes(), (std::vector<std::string>{"setosa", "versicolor", "virginica"}));
}

}  // namespace swarmsift
