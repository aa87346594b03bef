#include "swarms/real_swarm.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

namespace swarmsift {
namespace {

double sum_of_squares(const Point& x) {
  return std::inner_product(x.begin(), x.end(), x.begin(), 0.0);
}

/// Two particles on a line have been scored at 6 and 2, and a fifth of the budget is spent. No
/// random number has been drawn.
RealSwarm scored_pair(Optimizer optimizer) {
  RealSwarm swarm(optimizer, {{-100, 100}}, {.particles = 2, .iterations = 5, .starts = {{6}, {2}}},
                  Random(7));
  swarm.ask();
  swarm.ask();
  swarm.tell(0, 36, Verdict::none);
  swarm.tell(1, 4, Verdict::none);
  return swarm;
}

/// The first particle's jump from 6, when mbest is 4.
double jump_by_hand(double beta, Random& random) {
  const double phi1 = 1 - random.uniform();
  const double phi2 = 1 - random.uniform();
  const double sign = random.sign();
  const double u = 1 - random.uniform();
  return (phi1 * 6 + phi2 * 2) / (phi1 + phi2) + sign * beta * 2 * std::log(1 / u);
}

TEST(Qpso, JumpsAroundItsAttractor) {
  Random random(7);
  EXPECT_NEAR(scored_pair(Optimizer::qpso).ask().value().candidate[0], jump_by_hand(0.9, random),
              1e-12);
}

TEST(Cqpso, GivesTheWorseOfTwoParticlesTheWidestJump) {
  Random random(7);
  random.normal();
  EXPECT_NEAR(scored_pair(Optimizer::cqpso).ask().value().candidate[0], jump_by_hand(0.9, random),
              1e-12);
}

TEST(Cqpso, CutsTheRanksAtTheGoldenSections) {
  std::vector<double> values(100);
  std::iota(values.rbegin(), values.rend(), 0.0);
  const GoldenGroups groups = GoldenGroups::of(values);
  EXPECT_EQ(groups.best, 0);
  EXPECT_EQ(groups.gold1, 38);
  EXPECT_EQ(groups.gold2, 85);
}

TEST(Cqpso, DrawsTheMiddleGroupsBetaFromTheCloud) {
  const GoldenGroups groups{.best = 1, .gold1 = 5, .gold2 = 9};
  Random random(3);
  EXPECT_EQ(groups.beta(4, random), 0.4);
  EXPECT_EQ(groups.beta(10, random), 0.9);
  const double drawn = Random(3).normal(2, 1);
  EXPECT_NEAR(groups.beta(6, random), 0.9 - 0.5 * std::exp(-25 / (2 * drawn * drawn)), 1e-12);
}

TEST(Pso, KeepsPartOfItsVelocity) {
  RealSwarm swarm = scored_pair(Optimizer::pso);
  Random random(7);
  random.uniform();
  const double velocity = 2 * random.uniform() * (2 - 6);
  const double x = swarm.ask().value().candidate[0];
  EXPECT_NEAR(x, 6 + velocity, 1e-12);

  EXPECT_EQ(swarm.ask().value().candidate[0], 2);
  random.uniform();
  random.uniform();
  swarm.tell(0, 50, Verdict::none);
  const double r1 = random.uniform();
  const double r2 = random.uniform();
  EXPECT_NEAR(swarm.ask().value().candidate[0],
              x + 0.7 * velocity + 2 * r1 * (6 - x) + 2 * r2 * (2 - x), 1e-12);
}

TEST(RealSwarm, MeasuresStagnationInPlaceAndInValue) {
  const Convergence now = scored_pair(Optimizer::qpso).convergence();
  EXPECT_EQ(now.evaluations, 2U);
  EXPECT_EQ(now.best, 4);
  EXPECT_DOUBLE_EQ(now.diversity, 2.0 / 200);
  EXPECT_DOUBLE_EQ(now.variance, 2);
}

TEST(RealSwarm, MovesAParticleWhileOthersAreOut) {
  RealSwarm swarm(Optimizer::cqpso, {{0, 1}}, {.particles = 3}, Random(1));
  while (swarm.ask()) {
  }
  swarm.tell(2, std::nan(""), Verdict::none);
  const auto next = swarm.ask().value();
  EXPECT_EQ(next.ticket, 2U);
  EXPECT_TRUE(std::isfinite(next.candidate[0]));
  EXPECT_FALSE(swarm.ask());
}

TEST(RealSwarm, EveryOptimizerSpendsItsBudgetInsideTheBoxAndNeverLosesGround) {
  for (const auto& [name, optimizer] : names_of(Optimizer{})) {
    const Box box{{-5, 5}, {1, 3}, {2, 2}};
    RealSwarm swarm(optimizer, box, {.particles = 20, .iterations = 100, .keep_history = true},
                    Random(5));
    run_in_place(swarm, [&](const Point& x) {
      for (std::size_t d = 0; d < box.size(); ++d) EXPECT_EQ(x[d], box[d].clamp(x[d]));
      return sum_of_squares(x);
    });
    EXPECT_EQ(swarm.evaluations(), 2000U);
    EXPECT_NEAR(swarm.global_best().score, 5, 0.01) << name;
    EXPECT_EQ(swarm.global_best().score, sum_of_squares(swarm.global_best().position));
    ASSERT_EQ(swarm.history().size(), 100U);
    for (std::size_t t = 1; t < 100; ++t) {
      EXPECT_LE(swarm.history()[t].best, swarm.history()[t - 1].best);
    }
  }
}

TEST(Qpso, ClosesInFarBelowTheRoundingErrorOfItsStart) {
  RealSwarm swarm(Optimizer::qpso, Box(2, {-100, 100}), {.iterations = 300}, Random(1));
  run_in_place(swarm, sum_of_squares);
  EXPECT_LT(swarm.global_best().score, 1e-45);
}

}  // namespace
}  // namespace swarmsift
