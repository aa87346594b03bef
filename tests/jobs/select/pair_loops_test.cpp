#include "jobs/select/pair_loops.hpp"

#include <gtest/gtest.h>

namespace swarmsift {
namespace {

TEST(PairLoops, GivePearsonsChiSquare) {
  // Two classes of 20 rows. Column 17 has 15 ones in the first class and 5 in the second.
  BitColumns columns{.classes = {{1, 0.05F}, {2, 0.05F}}, .rows = 40, .stride = 32};
  columns.words.resize(64);
  columns.words[17] = 0x7FFF;
  columns.words[32 + 17] = 0x1F;
  std::vector<float> out(32);
  const std::vector<std::uint32_t> none{0, 0};
  chi_squares(columns, none.data(), 18, out.data());
  // Each of the four cells expects 10, and is 5 away.
  EXPECT_NEAR(out[17], 4 * 25 / 10.0, 0.01);
  EXPECT_EQ(out[16], 0.0F);

  const std::vector<std::uint32_t> completing{0xF8000, 0x1F};
  chi_squares(columns, completing.data(), 18, out.data());
  EXPECT_NEAR(out[17], 40.0, 0.02);
}

}  // namespace
}  // namespace swarmsift
