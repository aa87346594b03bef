#include <gmock/gmock.h>

#include "support/program.hpp"

namespace swarmsift::testing {

TEST(Help, ListsTheJobsBeforeTheStudies) {
  EXPECT_THAT(run_program("--help").out,
              ::testing::ContainsRegex("  select .*  minimize .*  study .*  inspect .*  report "));
}

TEST(Help, OfAFamilyOfCommandsHasAnExampleOfItsOwn) {
  for (const std::string family : {"study", "study compare"}) {
    EXPECT_THAT(run_program(family + " --help").out,
                ::testing::HasSubstr("Example: swarmsift " + family));
  }
}

}  // namespace swarmsift::testing
