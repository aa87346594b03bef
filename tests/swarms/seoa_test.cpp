#include <gtest/gtest.h>

#include "swarms/real_swarm.hpp"

namespace swarmsift {
namespace {

/// Three individuals on a line, at 6, 2 and 10. The second is the best and the third the worst.
/// Only the first is ever told a value again.
class SeoaByHand : public ::testing::Test {
 protected:
  SeoaByHand() {
    for (int start = 0; start < 3; ++start) swarm.ask();
    swarm.tell(0, 36, Verdict::none);
    swarm.tell(1, 4, Verdict::none);
    swarm.tell(2, 100, Verdict::none);
    first_move = next();
    next();
    next();
  }

  double next() { return swarm.ask().value().candidate[0]; }
  double move_after(double value) {
    swarm.tell(0, value, Verdict::none);
    return next();
  }

  RealSwarm swarm{
      Optimizer::seoa, {{-100, 100}}, {.particles = 3, .starts = {{6}, {2}, {10}}}, Random(7)};
  Random random{7};
  double first_move = 0;
};

TEST_F(SeoaByHand, StartsLowAndMovesAwayFromTheWorst) {
  random.uniform();
  EXPECT_DOUBLE_EQ(first_move, 6 - 0.1 * random.uniform() * (10 - 6));
}

TEST_F(SeoaByHand, FollowsTheGlobalBestAfterAnImprovementAndItsOwnTooOnceItCalmsDown) {
  for (int drawn = 0; drawn < 6; ++drawn) random.uniform();
  double x = first_move;
  for (int step = 0; step < 8; ++step) {
    x += 0.4 * random.uniform() * (2 - x);
    EXPECT_NEAR(move_after(step == 0 ? 30 : 50), x, 1e-12) << "at emotion " << 1 - 0.05 * step;
  }
  const double own = 0.4 * random.uniform() * (first_move - x);
  EXPECT_NEAR(move_after(50), x + own + 0.4 * random.uniform() * (2 - x), 1e-12);
}

}  // namespace
}  // namespace swarmsift
