#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

#include "support/tables.hpp"
#include "swarmsift/error.hpp"
#include "swarmsift/fuzzy.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift {
namespace {

using Texts = std::vector<std::string>;

FuzzyResult learn_once(const Table& table, FuzzyOptions options = {}, std::size_t threads = 1) {
  options.validation.method = Validation::none;
  return learn_fuzzy_rules(table, options, Runtime({.threads = threads, .seed = 1}));
}

double accuracy_on(const FuzzyModel& model, const TableData& data) {
  const Labels predicted = predict(model, Table(data));
  double right = 0;
  for (std::size_t row = 0; row < predicted.size(); ++row)
    right += predicted[row] == data.labels[row];
  return right / static_cast<double>(predicted.size());
}

Texts features_of(const FuzzyModel& model) {
  Texts names;
  for (const Column& column : model.schema.features) names.push_back(column.name);
  return names;
}

/// c1 if x1 is high and x3 is low, c2 if x1 is low, else c0. A share of the labels is random.
TableData planted(std::size_t rows, std::size_t features, double noise, std::uint64_t seed) {
  TableData data = testing::noise(rows, features, 3, seed);
  Random random(seed + 1);
  for (std::size_t row = 0; row < rows; ++row) {
    const double x1 = data.features[1].cells[row];
    const double x3 = data.features[3].cells[row];
    if (!random.chance(noise)) data.labels[row] = x1 < -0.7 ? 2 : x1 > 0.2 && x3 < 0.5 ? 1 : 0;
  }
  return data;
}

TEST(Fuzzy, RareCategoriesCountIfTheyTellTheClass) {
  TableData data = testing::noise(1500, 2, 2, 1);
  testing::label_by_code(data, 500);
  EXPECT_EQ(accuracy_on(learn_once(Table(data)).model, data), 1.0);
  Random(1).shuffle(data.labels);
  EXPECT_LT(accuracy_on(learn_once(Table(data)).model, data), 0.6);
}

TEST(Fuzzy, RecoversPlantedRulesFromNoisyLabels) {
  for (const auto& [name, algorithm] : names_of(FuzzyAlgorithm{})) {
    const FuzzyModel model =
        learn_once(Table(planted(800, 8, 0.1, 1)), {.algorithm = algorithm}).model;
    EXPECT_GT(accuracy_on(model, planted(1000, 8, 0, 7)), 0.96) << name;
    // The swarms that were made for subsets may add a needless condition.
    if (name == "bpso" || name == "ap-pso-plain") continue;
    const Texts texts = rule_texts(model);
    EXPECT_EQ(features_of(model), (Texts{"x1", "x3"})) << name;
    EXPECT_LE(model.rules.size(), 4U) << name;
    EXPECT_EQ(std::ranges::count(texts, "if x1 is high and x3 is low then c1"), 1) << name;
  }
}

TEST(Fuzzy, FindsAPairOfFeaturesThatTellNothingAlone) {
  TableData data = testing::noise(600, 6, 2, 2);
  for (std::size_t row = 0; row < 600; ++row) {
    data.labels[row] = data.features[2].cells[row] * data.features[4].cells[row] > 0 ? 1 : 0;
  }
  for (const bool plain : {false, true}) {
    FuzzyOptions options{.plain = plain};
    if (plain) options = {.plain = true, .particles = 20, .evaluations = 600};
    const FuzzyResult result = learn_once(Table(data), options);
    EXPECT_EQ(features_of(result.model), (Texts{"x2", "x4"}));
    EXPECT_GT(result.training_score, 0.9);
  }
}

TEST(Fuzzy, FindsItsFeaturesAmongHundreds) {
  const FuzzyModel model = learn_once(Table(planted(400, 300, 0, 3))).model;
  EXPECT_EQ(features_of(model), (Texts{"x1", "x3"})) << ::testing::PrintToString(rule_texts(model));
}

TEST(Fuzzy, SamplesATallTableButCountsEveryRow) {
  const FuzzyResult result = learn_once(Table(planted(11'000, 4, 0, 4)),
                                        {.plain = true, .particles = 10, .evaluations = 30});
  EXPECT_EQ(result.search_rows, 10'000U);
  std::size_t rows = 0;
  for (const Coverage& coverage : result.coverage) rows += coverage.rows;
  EXPECT_EQ(rows, 11'000U);
}

TEST(Fuzzy, CoverageCountsTheRowsThatEachRuleDecides) {
  const Table table = read_table("data/glass.csv");
  const FuzzyResult result = learn_once(table);
  const Explanation explanation = explain(result.model, table);
  const Labels predicted = predict(result.model, table);
  std::vector<Coverage> counted(explanation.rules.size());
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    ++counted[explanation.deciding[row]].rows;
    counted[explanation.deciding[row]].correct += predicted[row] == table.labels()[row];
  }
  for (std::size_t rule = 0; rule < counted.size(); ++rule) {
    EXPECT_EQ(result.coverage.at(rule).rows, counted[rule].rows);
    EXPECT_EQ(result.coverage.at(rule).correct, counted[rule].correct);
  }
  EXPECT_DOUBLE_EQ(result.training_score, accuracy_on(result.model, table.data()));
}

TEST(Fuzzy, ObeysItsCaps) {
  const Table table = read_table("data/glass.csv");
  for (const bool plain : {false, true}) {
    for (const std::size_t cap : {1, 2, 3}) {
      const FuzzyModel model =
          learn_once(table,
                     {.plain = plain, .max_rules = cap, .max_conditions = cap, .evaluations = 60})
              .model;
      EXPECT_EQ(model.rules.size(), cap);
      for (const FuzzyRule& rule : model.rules) EXPECT_LE(rule.conditions.size(), cap);
    }
  }
}

TEST(Fuzzy, UsesMoreThanThreeTermsWhereTheClassesNeedThem) {
  TableData data = testing::noise(300, 3, 5, 12);
  testing::add_signal(data, 1, 8.0);
  const FuzzyResult result = learn_once(Table(data));
  EXPECT_GT(result.training_score, 0.98);
  EXPECT_EQ(features_of(result.model), Texts{"x1"});
  for (const bool plain : {false, true}) {
    const FuzzyModel model =
        learn_once(Table(data), {.plain = plain, .max_terms = 2, .evaluations = 60}).model;
    for (const FuzzyPartition& partition : model.partitions) EXPECT_EQ(partition.ramps.size(), 1U);
  }
}

TEST(Fuzzy, GivesTheSameRulesOnAnyNumberOfThreads) {
  const Table table = read_table("data/vehicle.csv");
  const FuzzyResult alone = learn_once(table);
  const FuzzyResult shared = learn_once(table, {}, 3);
  EXPECT_EQ(rule_texts(alone.model), rule_texts(shared.model));
  EXPECT_EQ(explain(alone.model, table).deciding, explain(shared.model, table).deciding);
}

TEST(Fuzzy, EstimatesChanceOnRandomLabels) {
  double sum = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const FuzzyResult result =
        learn_fuzzy_rules(Table(testing::noise(100, 200, 2, seed)),
                          {.evaluations = 40, .validation = {.outer_folds = 2}},
                          Runtime({.threads = 1, .seed = seed}));
    sum += result.assessment.held_out.value().score.value;
  }
  EXPECT_NEAR(sum / 4, 0.5, 0.08);
}

TEST(Fuzzy, KeepsAGroupOnOneSideOfEachSplit) {
  TableData data = planted(120, 4, 0, 6);
  testing::add_groups(data, "patient", 4);
  const FuzzyResult result = learn_fuzzy_rules(Table(data), {.evaluations = 20, .group = "patient"},
                                               Runtime({.threads = 1, .seed = 1}));
  const auto& folds = result.assessment.splits.at(0);
  for (std::size_t row = 0; row < 120; ++row) EXPECT_EQ(folds[row], folds[row - row % 4]);
}

TEST(Fuzzy, BalancedAccuracyWinsRulesForARareClass) {
  TableData data = testing::noise(2000, 3, 2, 7);
  for (std::size_t row = 0; row < 2000; ++row) data.labels[row] = row % 100 == 0 ? 1 : 0;
  testing::add_signal(data, 0, 2.0);
  const auto found = [&](Metric metric) {
    const Labels predicted =
        predict(learn_once(Table(data), {.metric = metric}).model, Table(data));
    int hits = 0;
    for (std::size_t row = 0; row < 2000; row += 100) hits += predicted[row] == 1;
    return hits;
  };
  EXPECT_LT(found(Metric::accuracy), 10);
  EXPECT_GE(found(Metric::balanced_accuracy), 15);
}

TEST(Fuzzy, FindsRulesForAMinorityThatOverlapsTheMajority) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    TableData data = testing::noise(250, 30, 2, seed);
    for (std::size_t row = 0; row < 250; ++row) data.labels[row] = row % 5 == 0 ? 1 : 0;
    for (std::size_t feature = 0; feature < 10; ++feature) testing::add_signal(data, feature, 0.8);
    EXPECT_GT(learn_once(Table(data)).training_score, 0.82) << seed;
  }
}

TEST(Fuzzy, NamesCategoriesAndTreatsAMissingOneAsAValue) {
  TableData data = testing::noise(200, 1, 2, 8);
  Column colour{.name = "colour",
                .kind = ColumnKind::categorical,
                .categories = {"red", "green", "blue", "grey"}};
  for (std::size_t row = 0; row < 200; ++row) {
    colour.cells.push_back(row % 5 == 4 ? missing_cell : static_cast<double>(row % 5));
    data.labels[row] = row % 5 == 1 || row % 5 == 4 ? 1 : 0;
  }
  data.features.push_back(colour);
  const FuzzyResult result = learn_once(Table(data));
  EXPECT_EQ(result.training_score, 1.0);
  EXPECT_EQ(features_of(result.model), Texts{"colour"});
  EXPECT_EQ(result.model.rules.size(), 1U);

  data.features[1].categories = {"pink", "teal", "gold", "plum"};
  const Explanation unseen = explain(result.model, Table(data));
  EXPECT_EQ(unseen.deciding[1], 1U);
  EXPECT_TRUE(unseen.rules[1].starts_with("otherwise"));
}

TEST(Fuzzy, PoolsHundredsOfCategories) {
  TableData data = testing::noise(2000, 1, 2, 9);
  Column town{.name = "town", .kind = ColumnKind::categorical};
  for (std::size_t row = 0; row < 2000; ++row) {
    if (row < 200) town.categories.push_back("t" + std::to_string(row));
    town.cells.push_back(static_cast<double>(row % 200));
  }
  data.features.push_back(town);
  EXPECT_EQ(learn_once(Table(data)).training_score, 1.0);
}

TEST(Fuzzy, CountsAMissingNumberAsTheMedian) {
  TableData data = planted(301, 4, 0, 10);
  std::vector<double>& cells = data.features[1].cells;
  std::fill_n(cells.begin(), 30, missing_cell);
  const FuzzyModel model = learn_once(Table(data)).model;
  const Labels with_gaps = predict(model, Table(data));
  std::vector<double> known(cells.begin() + 30, cells.end());
  std::ranges::sort(known);
  std::fill_n(cells.begin(), 30, known[135]);
  EXPECT_EQ(model.partitions.at(0).fill, known[135]);
  EXPECT_EQ(predict(model, Table(data)), with_gaps);
}

TEST(Fuzzy, LearnsInAnyUnit) {
  for (const auto& [unit, offset] : {std::pair(1e-300, 0.0), {4e307, 0.0}, {1e-3, 1e9}}) {
    TableData data = planted(300, 4, 0, 11);
    for (Column& column : data.features) {
      for (double& cell : column.cells) cell = offset + unit * cell;
    }
    EXPECT_GT(learn_once(Table(data)).training_score, 0.95) << unit;
    EXPECT_GT(learn_once(Table(data), {.plain = true, .evaluations = 200}).training_score, 0.8)
        << unit;
  }
}

TEST(Fuzzy, GivesTheMajorityClassIfNoFeatureVaries) {
  const Table table({.features = {{.name = "flat", .cells = {2, 2, 2}},
                                  {.name = "empty", .cells = std::vector(3, missing_cell)}},
                     .classes = {"rare", "common"},
                     .labels = {1, 0, 1}});
  const FuzzyModel model = learn_once(table).model;
  EXPECT_EQ(rule_texts(model), Texts{"otherwise common"});
  EXPECT_EQ(predict(model, table), (Labels{1, 1, 1}));
}

TEST(Fuzzy, GivesItsBestSoFarWhenInterrupted) {
  const Table table = read_table("data/iris.csv");
  for (const bool plain : {false, true}) {
    std::atomic<bool> interrupt = false;
    const Runtime runtime({.threads = 1,
                           .seed = 1,
                           .interrupt = &interrupt,
                           .on_progress = [&](const Progress& progress) {
                             if (progress.evaluations > 100) interrupt = true;
                           }});
    const FuzzyResult result = learn_fuzzy_rules(table,
                                                 {.plain = plain,
                                                  .max_rules = 5,
                                                  .evaluations = 1'000'000'000,
                                                  .validation = {.method = Validation::none}},
                                                 runtime);
    EXPECT_GT(result.training_score, 0.8);
    EXPECT_LE(result.model.rules.size(), 5U);
  }
}

TEST(Fuzzy, RefusesSenselessOptions) {
  const Table table(planted(20, 4, 0, 1));
  EXPECT_THROW(learn_once(table, {.max_rules = 0}), InputError);
  EXPECT_THROW(learn_once(table, {.particles = 0}), InputError);
  EXPECT_THROW(learn_once(table, {.overlap = 0.5}), InputError);
  EXPECT_THROW(learn_once(table, {.plain = true, .overlap = 0.0}), InputError);
  EXPECT_THROW(learn_once(table, {.rule_weight = -1}), InputError);
}

}  // namespace
}  // namespace swarmsift
