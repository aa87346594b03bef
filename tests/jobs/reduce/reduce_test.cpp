#include "swarmsift/reduce.hpp"

#include <gmock/gmock.h>

#include <set>

#include "rough_tables.hpp"
#include "support/tables.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::testing {
namespace {

const ValidationOptions unchecked{.method = Validation::none};

Table categorical(const std::string& name) {
  return read_table("data/" + name + ".csv", {.categorical = {"all"}});
}

TEST(Reduce, EveryAlgorithmAndScheduleAgreesWithBruteForce) {
  Random random(1);
  for (std::uint64_t trial = 0; trial < 96; ++trial) {
    const Table table = random_table(1 + random.below(8), random);
    const BruteForce truth(table);
    const ReduceOptions options{.algorithm = static_cast<ReduceAlgorithm>(trial % 4),
                                .particles = 1 + random.below(4),
                                .evaluations = 1 + random.below(20),
                                .plain = random.chance(0.5),
                                .prove = trial < 48,
                                .validation = unchecked};
    const Reduction reduction = reduce(
        table, options,
        Runtime({.threads = 2, .seed = trial, .schedule = static_cast<Schedule>(trial % 3)}));
    ASSERT_TRUE(is_reduct(table, table.find_features(reduction.features))) << trial;
    EXPECT_EQ(reduction.core, table.names(truth.core));
    EXPECT_EQ(reduction.dependency, reduction.full_dependency);
    EXPECT_LE(reduction.lower_bound, truth.size());
    EXPECT_TRUE(reduction.proven_minimal() || !options.prove);
    for (const auto& other : reduction.other_reducts) {
      EXPECT_NE(other, reduction.features);
      EXPECT_EQ(other.size(), reduction.features.size());
      EXPECT_TRUE(is_reduct(table, table.find_features(other)));
    }
  }
}

TEST(Reduce, TheSwarmAloneReachesTheSizesThatTheProofConfirms) {
  for (const auto& [name, size, core] :
       {std::tuple("zoo", 5U, 2U), {"vote", 9U, 7U}, {"soybean", 11U, 8U}}) {
    const Table table = categorical(name);
    const Runtime runtime({.threads = 1, .seed = 1});
    const Reduction alone =
        reduce(table, {.evaluations = 2400, .prove = false, .validation = unchecked}, runtime);
    EXPECT_EQ(alone.swarm_size, size);
    EXPECT_EQ(alone.found_by, FoundBy::swarm);
    EXPECT_FALSE(alone.proven_minimal());
    const Reduction proved = reduce(table, {.validation = unchecked}, runtime);
    EXPECT_EQ(proved.lower_bound, size);
    EXPECT_EQ(proved.core.size(), core);
  }
}

TEST(Reduce, SwapsShortenReductsThatTheProofCannotSettle) {
  std::size_t saved = 0;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    TableData data = noise(150, 60, 2, seed);
    for (Column& column : data.features) {
      column = {column.name, ColumnKind::categorical, column.cells, {"no", "yes"}};
      for (double& cell : column.cells) cell = cell > 0 ? 1 : 0;
    }
    const Table table(data);
    const auto find = [&](bool plain) {
      return reduce(table,
                    {.evaluations = 1, .plain = plain, .proof_work = 1, .validation = unchecked},
                    Runtime({.threads = 2, .seed = seed}))
          .features;
    };
    const std::vector<std::string> swapped = find(false);
    ASSERT_TRUE(is_reduct(table, table.find_features(swapped)));
    saved += swapped.size() < find(true).size() ? 1 : 0;
  }
  EXPECT_GE(saved, 2U);
}

TEST(Reduce, TheSwarmAloneCopesWithAThousandAttributes) {
  Random random(1);
  std::vector<std::string> rows(60);
  for (std::string& row : rows) {
    for (int f = 0; f < 1000; ++f) row += std::to_string(random.below(2));
    row += std::to_string(2 * (row[400] - '0') + row[900] - '0');
  }
  const Reduction reduction =
      reduce(table_from(rows), {.evaluations = 3600, .prove = false, .validation = unchecked},
             Runtime({.threads = 1, .seed = 1}));
  EXPECT_EQ(reduction.features, (std::vector<std::string>{"x400", "x900"}));
}

TEST(Reduce, NamesTheStepThatFoundTheAnswer) {
  const Runtime runtime({.threads = 1, .seed = 1});
  const ReduceOptions greedy{.algorithm = ReduceAlgorithm::greedy, .validation = unchecked};
  EXPECT_EQ(reduce(table_from({"000", "011", "101", "110"}), greedy, runtime).found_by,
            FoundBy::core);
  EXPECT_EQ(reduce(categorical("zoo"), greedy, runtime).found_by, FoundBy::greedy);
  const Reduction pruned = reduce(categorical("soybean"), greedy, runtime);
  EXPECT_EQ(pruned.found_by, FoundBy::repair);
  EXPECT_GT(pruned.swarm_size, 11U);
  EXPECT_EQ(pruned.positive_rows, 681U);
}

TEST(Reduce, CreditsTheSizeToTheStepThatReachedItFirst) {
  std::set<FoundBy> finders;
  Random random(1);
  for (int trial = 0; trial < 12; ++trial) {
    std::vector<std::string> rows(40);
    for (std::string& row : rows) {
      for (int f = 0; f <= 16; ++f) row += std::to_string(random.below(2));
    }
    const Table table = table_from(rows);
    const Runtime runtime({.threads = 1, .seed = 1});
    const Reduction greedy = reduce(
        table, {.algorithm = ReduceAlgorithm::greedy, .prove = false, .validation = unchecked},
        runtime);
    const Reduction full = reduce(table, {.validation = unchecked}, runtime);
    EXPECT_EQ(full.found_by,
              full.features.size() == greedy.features.size() ? FoundBy::greedy : FoundBy::proof);
    finders.insert(full.found_by);
  }
  EXPECT_EQ(finders.size(), 2U);
}

TEST(Reduce, GivesTheGreedyReductWithNoTimeAtAll) {
  const Table table = categorical("soybean");
  const Reduction reduction = reduce(table, {}, Runtime({.threads = 2, .time_limit = 1e-9}));
  EXPECT_TRUE(is_reduct(table, table.find_features(reduction.features)));
  EXPECT_EQ(reduction.found_by, FoundBy::greedy);
  EXPECT_FALSE(reduction.assessment.held_out);
}

TEST(Reduce, GivesALowerBoundWhenTheProofRunsOutOfWork) {
  Random random(1);
  std::vector<std::string> rows(150);
  for (std::string& row : rows) {
    for (int f = 0; f <= 60; ++f) row += std::to_string(random.below(2));
  }
  const Table table = table_from(rows);
  const Reduction reduction =
      reduce(table, {.evaluations = 60, .proof_work = 1, .validation = unchecked},
             Runtime({.threads = 1, .seed = 1}));
  EXPECT_TRUE(is_reduct(table, table.find_features(reduction.features)));
  EXPECT_GT(reduction.lower_bound, 2U);
  EXPECT_LT(reduction.lower_bound, reduction.features.size());
}

TEST(Reduce, StillGivesAReductWhenTimeRunsOut) {
  const Table table = categorical("soybean");
  const Runtime runtime({.threads = 1, .seed = 1, .time_limit = 1.0});
  const Reduction reduction = reduce(
      table, {.evaluations = 1'000'000'000, .early_stop = false, .validation = unchecked}, runtime);
  EXPECT_TRUE(runtime.usage().stopped_early);
  EXPECT_TRUE(is_reduct(table, table.find_features(reduction.features)));
}

TEST(Reduce, TheEstimateSeesThroughAReductOfRandomLabels) {
  TableData data = noise(120, 25, 2, 1);
  for (Column& column : data.features) {
    for (double& cell : column.cells) cell = cell > 0 ? 1 : 0;
  }
  const Reduction reduction = reduce(
      Table(data), {.evaluations = 60, .prove = false, .scoring = {.folds = 3}, .tuning = {2, 4}},
      Runtime({.threads = 2, .seed = 1}));
  EXPECT_EQ(reduction.dependency, 1.0);
  EXPECT_FALSE(reduction.assessment.held_out.value().beats_chance());
}

TEST(Reduce, TestRowsChangeNothingButTheEstimate) {
  TableData data = noise(90, 5, 3, 1);
  for (std::size_t feature = 0; feature < 3; ++feature) add_signal(data, feature, 2);
  const auto with_test = [&](const TableData& test) {
    return reduce(Table(data), {.tuning = {2, 4}, .validation = {.test = Table(test)}},
                  Runtime({.threads = 2, .seed = 1}));
  };
  TableData fresh = noise(90, 5, 3, 3);
  for (std::size_t feature = 0; feature < 3; ++feature) add_signal(fresh, feature, 2);
  const Reduction alike = with_test(fresh);
  const Reduction unlike = with_test(noise(90, 5, 3, 2));
  EXPECT_EQ(alike.features, unlike.features);
  EXPECT_EQ(alike.cuts.at(0).cuts, unlike.cuts.at(0).cuts);
  EXPECT_GT(alike.assessment.held_out.value().score.value, 0.75);
  EXPECT_LT(unlike.assessment.held_out.value().score.value, 0.5);
}

TEST(Reduce, ATallTableTrainsItsSvmsOnASample) {
  TableData data = noise(45'000, 1, 2, 1);
  for (std::size_t row = 0; row < 45'000; ++row) data.features[0].cells[row] = data.labels[row];
  const Table table(data);
  const ReduceOptions options{.scoring = {.svm = {.max_rows = 100}}, .tuning = {1, 1}};
  const Runtime runtime({.threads = 2, .seed = 1});
  const Reduction reduction = reduce(table, options, runtime);
  EXPECT_EQ(reduction.positive_rows, 45'000U);
  EXPECT_NEAR(reduction.assessment.held_out.value().rows, 10'000, 2);
  EXPECT_EQ(predict(train_reduct_svm(table, reduction, options), table), table.labels());
}

}  // namespace
}  // namespace swarmsift::testing
