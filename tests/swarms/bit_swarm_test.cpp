#include "swarms/bit_swarm.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "swarms/quantum.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t string_length = 16;
constexpr double right_angle = std::numbers::pi / 2;

/// Two individuals have been scored, the second higher, and a fifth of the budget is spent.
struct TwoStrings {
  BitSwarm search;
  Bits own = search.ask().value().candidate;
  Bits best = search.ask().value().candidate;
  /// The search's own stream, from where the search is.
  Random random{3};

  explicit TwoStrings(std::unique_ptr<BitRule> rule) : search(std::move(rule), 2, 10, Random(3)) {
    search.tell(0, {1, 1}, Verdict::none);
    search.tell(1, {2, 2}, Verdict::none);
    for (std::size_t drawn = 0; drawn < 2 * string_length; ++drawn) random.uniform();
  }
};

TEST(Qipso, TurnsEachQubitTowardsBothBestsAndObservesIt) {
  auto rule = std::make_unique<Qipso>(BitSpace{string_length}, BitSwarmOptions{2});
  const Qipso& turned = *rule;
  TwoStrings pair(std::move(rule));
  const Bits next = pair.search.ask().value().candidate;
  std::vector<double> angles;
  for (std::size_t bit = 0; bit < string_length; ++bit) {
    const double r1 = pair.random.uniform();
    const double r2 = pair.random.uniform();
    angles.push_back(right_angle / 2 + 0.2 * r1 * right_angle * (pair.best[bit] - 0.5) +
                     0.2 * r2 * right_angle * (pair.own[bit] - 0.5));
    EXPECT_NEAR(turned.qubits(0).angle(bit), angles.back(), 1e-12);
  }
  for (std::size_t bit = 0; bit < string_length; ++bit) {
    EXPECT_EQ(next[bit] == 1, pair.random.uniform() < std::pow(std::sin(angles[bit]), 2));
  }
}

TEST(Qea, TurnsOnlyTheQubitsThatDisagreedWithABetterString) {
  auto rule = std::make_unique<Qea>(BitSpace{string_length}, BitSwarmOptions{2});
  const Qea& turned = *rule;
  TwoStrings pair(std::move(rule));
  ASSERT_NE(pair.own, pair.best);
  pair.search.ask();
  pair.search.ask();
  for (std::size_t bit = 0; bit < string_length; ++bit) {
    const double turn = pair.own[bit] == pair.best[bit] ? 0 : pair.best[bit] == 1 ? 0.01 : -0.01;
    EXPECT_NEAR(turned.qubits(0).angle(bit), (0.25 + turn) * std::numbers::pi, 1e-12);
    EXPECT_NEAR(turned.qubits(1).angle(bit), 0.25 * std::numbers::pi, 1e-12);
  }
}

TEST(BitGa, CrossesWithATournamentWinnerAndKeepsTheFitter) {
  TwoStrings pair(ga_rule({string_length}, {2}));
  const std::size_t first = pair.random.below(2);
  const std::size_t second = pair.random.below(2);
  const Bits& mate = first + second > 0 ? pair.best : pair.own;
  Bits child;
  for (std::size_t bit = 0; bit < string_length; ++bit) {
    const bool inherited = (pair.random.uniform() < 0.5 ? mate : pair.own)[bit] == 1;
    child.push_back(inherited != (pair.random.uniform() < 1.0 / string_length) ? 1 : 0);
  }
  EXPECT_EQ(pair.search.ask().value().candidate, child);
  pair.search.tell(0, {0.5, 0.5}, Verdict::none);
  EXPECT_EQ(pair.search.personal_best(1).position, pair.best);
  EXPECT_EQ(pair.search.personal_best(0).position, pair.own);
}

TEST(Qubits, NeverBecomeCertain) {
  Qubits qubits(std::vector(20, 0.5));
  qubits.rotate(0, 10);
  qubits.rotate(1, -10);
  EXPECT_NEAR(std::pow(std::sin(qubits.angle(0)), 2), 0.95, 1e-12);
  EXPECT_NEAR(std::pow(std::sin(qubits.angle(1)), 2), 0.05, 1e-12);
}

class BitSearches : public ::testing::TestWithParam<BitOptimizer> {};
INSTANTIATE_TEST_SUITE_P(All, BitSearches,
                         ::testing::Values(BitOptimizer::qipso, BitOptimizer::qea,
                                           BitOptimizer::ga));

TEST_P(BitSearches, FindAHiddenStringWithinTheirBudget) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Random random(seed + 100);
    Bits hidden(40);
    for (std::uint8_t& bit : hidden) bit = random.chance(0.5) ? 1 : 0;
    BitStringSearch search(GetParam(), std::vector(hidden.size(), 0.5), 20, 2001, Random(seed));
    std::size_t evaluations = 0;
    run_in_place(search, [&](const Bits& bits) {
      ++evaluations;
      double matches = 0;
      for (std::size_t bit = 0; bit < bits.size(); ++bit) matches += bits[bit] == hidden[bit];
      return matches;
    });
    EXPECT_EQ(search.ranking().front(), hidden);
    EXPECT_EQ(evaluations, 2001U);
  }
}

TEST_P(BitSearches, GoOnWhileOtherScoresAreOutstanding) {
  BitStringSearch search(GetParam(), std::vector(8, 0.5), 3, 100, Random(1));
  for (int asked = 0; asked < 3; ++asked) search.ask();
  EXPECT_FALSE(search.ask());
  EXPECT_TRUE(search.ranking().empty());
  search.tell(2, -5.0, Verdict::none);
  EXPECT_EQ(search.ask().value().ticket, 2U);
  EXPECT_EQ(search.ranking().size(), 1U);
}

}  // namespace
}  // namespace swarmsift
