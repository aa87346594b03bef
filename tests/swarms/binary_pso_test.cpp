#include "swarms/binary_pso.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "swarms/subset_search.hpp"

namespace swarmsift {
namespace {

TEST(BinaryPso, VelocityFollowsTheFormula) {
  // Half way, w = 0.65: 0.65·1 + 2·0.25·1 + 2·0.5·(−1) = 0.15.
  EXPECT_DOUBLE_EQ(Flight{}.velocity(1.0, 0.5, 1, 0.25, -1, 0.5), 0.65 + 0.5 - 1.0);
  // At the start, w = 0.9: 0.9·3 + 2·0.9 + 2·0.9 = 6.3, clamped.
  EXPECT_EQ(Flight{}.velocity(3.0, 0.0, 1, 0.9, 1, 0.9), 4.0);
}

TEST(BinaryPso, ZaslavskiiMapFollowsTheFormulaAndStaysBounded) {
  // From x = 0: y = 1, x = 0.6695; then y = cos(2π·0.6695) + e^−3 = −0.43472.
  Zaslavskii map(0.0);
  EXPECT_NEAR(map.next() * 1.0524, 1.0, 1e-6);
  EXPECT_NEAR(map.next() * 1.0524, -0.43472, 1e-4);
  for (int step = 0; step < 10000; ++step) ASSERT_LE(std::abs(map.next()), 1.0);
}

// Replays the swarm's random stream beside it, with the paper's formulas written out.
TEST(BinaryPso, OneUpdateMatchesAStepWorkedByHand) {
  constexpr std::size_t width = 12;
  SubsetSwarm swarm(BitOptimizer::bpso, SubsetSpace::of_width(width), {.evaluations = 8},
                    {.particles = 2}, Random(5));
  Random stream(5);
  stream.uniform();  // The chaotic map's start.
  const auto draw = [&](const std::vector<double>& velocity) {
    Subset subset;
    for (std::uint32_t d = 0; d < width; ++d) {
      if (1 - stream.uniform() < 1 / (1 + std::exp(-velocity[d]))) subset.push_back(d);
    }
    return subset;
  };
  std::vector<std::vector<double>> velocity(2);
  std::vector<Subset> position;
  for (auto& of_particle : velocity) {
    for (std::size_t d = 0; d < width; ++d) of_particle.push_back(stream.uniform(-4, 4));
    position.push_back(draw(of_particle));
    ASSERT_EQ(swarm.ask().value().candidate, position.back());
  }
  EXPECT_FALSE(swarm.ask());

  swarm.tell(0, {0.6, 0.6, 5}, Verdict::none);
  swarm.tell(1, {0.9, 0.9, 5}, Verdict::none);
  const double inertia = 0.9 - 0.5 * 2 / 8;
  for (std::uint32_t d = 0; d < width; ++d) {
    const auto bit = [&](std::size_t i) {
      return std::count(position[i].begin(), position[i].end(), d);
    };
    stream.uniform();  // The particle is at its personal best, so r1 counts for nothing.
    const double pull = 2 * stream.uniform() * static_cast<double>(bit(1) - bit(0));
    velocity[0][d] = std::clamp(inertia * velocity[0][d] + pull, -4.0, 4.0);
  }
  const auto moved = swarm.ask().value();
  EXPECT_EQ(moved.ticket, 0U);
  EXPECT_EQ(moved.candidate, draw(velocity[0]));
  EXPECT_EQ(moved.rival.value().fitness, 0.6);
  EXPECT_EQ(swarm.answer().features, position[1]);
}

TEST(BinaryPso, PersonalBestChangesOnlyOnTheWorkersVerdict) {
  SubsetSwarm swarm(BitOptimizer::ap_pso_plain, SubsetSpace::of_width(8), {.evaluations = 9},
                    {.particles = 1}, Random(1));
  const auto rival_after = [&](double fitness, Verdict verdict) {
    swarm.tell(0, {fitness, fitness, 4}, verdict);
    return swarm.ask().value().rival.value().fitness;
  };
  EXPECT_FALSE(swarm.ask().value().rival);
  EXPECT_EQ(rival_after(0.5, Verdict::none), 0.5);
  EXPECT_EQ(rival_after(0.9, Verdict::loses), 0.5);
  EXPECT_EQ(rival_after(0.7, Verdict::wins), 0.7);
}

}  // namespace
}  // namespace swarmsift
