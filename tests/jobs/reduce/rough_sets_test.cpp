#include <gmock/gmock.h>

#include "jobs/reduce/greedy.hpp"
#include "jobs/reduce/proof.hpp"
#include "jobs/reduce/reduct_search.hpp"
#include "rough_tables.hpp"

namespace swarmsift::testing {
namespace {

TEST(DecisionTable, CountsOnlyRowsWhoseEquivalenceClassHasOneLabel) {
  const DecisionTable table = decisions_of(table_from({"000", "001", "010", "010", "101", "1?0"}));
  EXPECT_EQ(table.object_count(), 4U);
  EXPECT_EQ(table.positive_rows(), 4U);
  EXPECT_EQ(table.positive_rows({0}), 0U);
  EXPECT_DOUBLE_EQ(table.dependency({1}), 0.5);
}

TEST(DecisionTable, PutsAValueOnACutBelowItAndAMissingOneApart) {
  TableData data = noise(4, 1, 2, 0);
  data.features[0].cells = {1, 2, 2.5, missing_cell};
  const DecisionTable table(whole(data), {{2.0}});
  EXPECT_EQ(table.object_count(), 3U);
  EXPECT_EQ(table.weight(0), 2U);
  EXPECT_EQ(table.decision(0), DecisionTable::boundary);
}

TEST(DecisionTable, AgreesWithTheDefinitionOnRandomSubsetsOfNarrowAndWideTables) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const Table table = random_table(1 + random.below(80), random);
    Subset subset = table.all_features();
    random.shuffle(subset);
    subset.resize(random.below(std::min<std::size_t>(subset.size(), 6) + 1));
    std::ranges::sort(subset);
    const DecisionTable decisions = decisions_of(table);
    ASSERT_EQ(decisions.positive_rows(subset), positive_by_definition(table, subset));
    ASSERT_EQ(decisions.positive_rows(), positive_by_definition(table, table.all_features()));
  }
}

TEST(Greedy, TakesTheAttributeThatRaisesTheDependencyMost) {
  // Alone, the attributes settle 0, 1 and 3 rows. After the last, the second finishes the job.
  const Table table = table_from({"0000", "1000", "1000", "0011", "1110"});
  EXPECT_EQ(complete(decisions_of(table), {}), (Subset{0, 2}));
  EXPECT_EQ(complete(decisions_of(table), {1}), (Subset{1, 2}));
}

TEST(Greedy, GoesOnWhenNoSingleAttributeHelps) {
  EXPECT_EQ(complete(decisions_of(table_from({"0000", "0011", "0101", "0110"})), {}),
            (Subset{1, 2}));
}

TEST(Repair, MakesAReductOfAnySubset) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Table table = random_table(1 + random.below(20), random);
    Subset subset = table.all_features();
    const double dropped = random.uniform();
    std::erase_if(subset, [&](std::uint32_t) { return random.chance(dropped); });
    const DecisionTable decisions = decisions_of(table);
    ASSERT_TRUE(is_reduct(table, prune(decisions, complete(decisions, subset))));
  }
}

TEST(Proof, AgreesWithBruteForceOnTheCoreAndTheSmallestReducts) {
  Random random(3);
  int inconsistent = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Table table = random_table(1 + random.below(8), random);
    const BruteForce truth(table);
    const DecisionTable decisions = decisions_of(table);
    inconsistent += decisions.full_dependency() < 1 ? 1 : 0;
    const Subset reduct = prune(decisions, table.all_features());
    ASSERT_EQ(core_of(decisions, reduct), truth.core);

    const Proof proof = prove(decisions, truth.core, reduct.size(), 1'000'000'000);
    ASSERT_EQ(proof.lower_bound, truth.size());
    const std::set<Subset> found(proof.reducts.begin(), proof.reducts.end());
    ASSERT_EQ(found.size(), std::min(truth.smallest.size(), most_reducts));
    ASSERT_TRUE(std::ranges::includes(truth.smallest, found));

    const Proof cut_short = prove(decisions, truth.core, reduct.size(), random.below(3000));
    ASSERT_LE(cut_short.lower_bound, truth.size());
    for (const Subset& subset : cut_short.reducts) ASSERT_TRUE(truth.smallest.contains(subset));
  }
  EXPECT_THAT(inconsistent, ::testing::AllOf(::testing::Gt(50), ::testing::Lt(180)));
}

TEST(Proof, FindsAParityHiddenAmongMoreThan64Attributes) {
  Random random(4);
  std::vector<std::string> rows(200);
  for (std::string& row : rows) {
    for (int f = 0; f < 140; ++f) row += std::to_string(random.below(2));
    row += std::to_string((row[3] + row[70] + row[139]) % 2);
  }
  const Proof proof = prove(decisions_of(table_from(rows)), {}, 140, 1'000'000'000);
  EXPECT_EQ(proof.lower_bound, 3U);
  EXPECT_EQ(proof.reducts, (std::vector<Subset>{{3, 70, 139}}));
}

TEST(ReductSearch, SpendsItsBudgetOverSeveralFlightsAndAlwaysKeepsTheCore) {
  ReductSearch search({.particles = 4,
                       .evaluations = 50,
                       .flight = 12,
                       .core = {1},
                       .others = {0, 2, 3},
                       .full_positive_rows = 9},
                      Random(1));
  std::size_t evaluations = 0;
  run_in_place(search, [&](const Subset& subset) -> std::size_t {
    ++evaluations;
    EXPECT_THAT(subset, ::testing::Contains(1));
    return subset.back() == 3 ? 9 : 8;
  });
  EXPECT_EQ(evaluations, 50U);
  // One lost row costs less than one attribute, yet only a subset that loses none is the answer.
  EXPECT_EQ(search.best().begin()->attributes, (Subset{1, 3}));
}

}  // namespace
}  // namespace swarmsift::testing
