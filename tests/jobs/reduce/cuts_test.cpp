#include "jobs/reduce/cuts.hpp"

#include <gmock/gmock.h>

#include <cfloat>

#include "support/tables.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::testing {
namespace {

Cuts cuts_for(const std::vector<double>& cells, const Labels& labels) {
  TableData data = noise(cells.size(), 1, 2, 0);
  data.features[0].cells = cells;
  data.labels = labels;
  return mdl_cuts(whole(data), 0, n_log_n_up_to(cells.size()));
}

TEST(Cuts, AreTheWellKnownOnesOnIris) {
  const Table iris = read_table("data/iris.csv");
  const std::vector<Cuts> expected{{5.55, 6.15}, {2.95, 3.35}, {2.45, 4.75}, {0.8, 1.75}};
  for (std::uint32_t feature = 0; feature < 4; ++feature) {
    EXPECT_THAT(mdl_cuts({iris, iris.all_rows()}, feature, n_log_n_up_to(iris.row_count())),
                ::testing::Pointwise(::testing::DoubleNear(1e-9), expected[feature]));
  }
}

TEST(Cuts, MustPayForTheirDescription) {
  // 4 bits gained against log₂3 + log₂7 − 2 = 2.39, but 1.25 against 4.6.
  EXPECT_EQ(cuts_for({1, 2, 3, 4}, {0, 0, 1, 1}), Cuts{2.5});
  EXPECT_EQ(cuts_for({1, 2, 3, 4}, {0, 1, 0, 1}), Cuts{});
}

TEST(Cuts, AlwaysPartTwoValues) { EXPECT_EQ(cuts_for({0, 0, 1, 1}, {0, 1, 0, 1}), Cuts{0.5}); }

TEST(Cuts, IgnoreMissingCells) {
  EXPECT_EQ(cuts_for({1, 2, missing_cell, 3, 4}, {0, 0, 0, 1, 1}), Cuts{2.5});
  EXPECT_EQ(cuts_for({missing_cell, missing_cell}, {0, 1}), Cuts{});
  EXPECT_EQ(cuts_for({7, missing_cell}, {0, 1}), Cuts{});
}

TEST(Cuts, PartEvenNeighbouringAndHugeNumbers) {
  const double low = std::nextafter(1.0, 0.0);
  EXPECT_EQ(cuts_for({low, 1}, {0, 1}), Cuts{low});
  EXPECT_LT(cuts_for({DBL_MAX / 1.5, DBL_MAX}, {0, 1}).at(0), DBL_MAX);
}

}  // namespace
}  // namespace swarmsift::testing
