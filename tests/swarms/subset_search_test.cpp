#include "swarms/subset_search.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <memory>

namespace swarmsift {
namespace {

// Features 1, 4 and 6 each add 0.3, and every other takes 0.01 away.
SubsetScore planted_score(const Subset& features) {
  int points = 5;
  for (const std::uint32_t f : features) points += f == 1 || f == 4 || f == 6 ? 30 : -1;
  const double fitness = std::max(points, 0) / 100.0;
  return {fitness, fitness, static_cast<std::uint32_t>(features.size())};
}

constexpr Dominance fine_dominance{0.001, true};

std::vector<std::unique_ptr<SubsetSearch>> every_search(const SubsetSpace& space, Budget budget,
                                                        std::uint64_t seed) {
  const BitSwarmOptions options{.particles = 10, .dominance = fine_dominance};
  std::vector<std::unique_ptr<SubsetSearch>> searches;
  searches.push_back(mdpso(space, budget, options, Random(seed)));
  searches.push_back(hybrid_ga(space, budget, 10, 0.0, Random(seed)));
  searches.push_back(forward_selection(space, budget, 0.0));
  for (const auto& [name, method] : names_of(BitOptimizer{}))
    searches.push_back(std::make_unique<SubsetSwarm>(method, space, budget, options, Random(seed)));
  return searches;
}

// Tells the scores in a random order, as the async schedule may, and returns every proposal.
std::vector<Subset> run_shuffled(SubsetSearch& search, Random& random) {
  std::vector<Subset> proposed;
  std::vector<Proposal<Subset, SubsetScore>> waiting;
  while (true) {
    while (auto proposal = search.ask()) {
      proposed.push_back(proposal->candidate);
      waiting.push_back(*proposal);
    }
    if (waiting.empty()) return proposed;
    std::swap(waiting[random.below(waiting.size())], waiting.back());
    const auto& [ticket, candidate, rival] = waiting.back();
    const SubsetScore score = planted_score(candidate);
    search.tell(ticket, score, rival ? fine_dominance.judge(score, *rival) : Verdict::none);
    waiting.pop_back();
  }
}

TEST(SubsetSearch, EveryMethodFindsAPlantedSubset) {
  Random random(1);
  for (const auto& search : every_search(SubsetSpace::of_width(10), {.evaluations = 1500}, 1)) {
    run_shuffled(*search, random);
    EXPECT_EQ(search->answer().features, (Subset{1, 4, 6}));
  }
}

TEST(SubsetSearch, EveryProposalIsAllowedAndTheBudgetHolds) {
  Random random(2);
  for (std::uint64_t trial = 0; trial < 200; ++trial) {
    SubsetSpace space;
    Subset allowed;
    for (std::uint32_t f = 0, width = 1 + random.below(14); f < width; ++f) {
      if (f > 0 && random.chance(0.2)) continue;
      random.chance(0.15) ? space.required.push_back(f) : space.free.push_back({{f}});
      allowed.push_back(f);
    }
    space.max_size = std::max<std::size_t>(1, space.required.size() + random.below(8));
    const Budget budget{1 + random.below(80)};
    for (const auto& search : every_search(space, budget, trial)) {
      const std::vector<Subset> proposed = run_shuffled(*search, random);
      ASSERT_GE(proposed.size(), 1U);
      ASSERT_LE(proposed.size(), budget.evaluations);
      for (const Subset& subset : proposed) {
        ASSERT_TRUE(!subset.empty() && subset.size() <= space.max_size);
        ASSERT_TRUE(std::includes(subset.begin(), subset.end(), space.required.begin(),
                                  space.required.end()));
        ASSERT_TRUE(std::includes(allowed.begin(), allowed.end(), subset.begin(), subset.end()));
      }
    }
  }
}

TEST(SubsetSearch, StopsWhenNothingNewIsProposed) {
  Random random(3);
  for (const auto& search : every_search(SubsetSpace::of_width(3), {100'000, 50}, 1)) {
    EXPECT_LT(run_shuffled(*search, random).size(), 1000U);
  }
}

TEST(SubsetSearch, ForwardSelectionStopsAtTheFirstStepWithoutGain) {
  Random random(4);
  const auto search = forward_selection(SubsetSpace::of_width(8), {1000, 1}, 0.0);
  EXPECT_EQ(run_shuffled(*search, random).size(), 8U + 7 + 6 + 5);
  EXPECT_EQ(search->smallest_within(0.3).features, (Subset{1, 4}));
}

}  // namespace
}  // namespace swarmsift
