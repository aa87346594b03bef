#include "estimators/svm/duplicate_rows.hpp"

#include <gmock/gmock.h>

#include "estimators/svm/engines.hpp"
#include "estimators/svm/examples.hpp"

namespace swarmsift {
namespace {

using ::testing::ElementsAre;

TEST(DuplicateRows, AreEqualRowsOfOneClass) {
  const Example example = line_example({5, 7, 5, 5, 7, 5}, {0, 0, 2, 0, 2, 2}, {}, 3);
  const DuplicateRows duplicates =
      find_duplicate_rows(example.task(), rows_by_class(example.task()));
  EXPECT_THAT(duplicates.firsts, ElementsAre(0, 1, 2, 4));
  EXPECT_THAT(duplicates.counts, ElementsAre(2, 1, 2, 1));
  EXPECT_THAT(duplicates.class_starts, ElementsAre(0, 2, 2, 4));
  EXPECT_THAT(duplicates.places, ElementsAre(0, 1, 0, 0, 1, 0));
}

}  // namespace
}  // namespace swarmsift
