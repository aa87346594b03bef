#include "swarmsift/select.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/tables.hpp"

namespace swarmsift {
namespace {

using Texts = std::vector<std::string>;

constexpr Validation no_estimate = Validation::none;

TableData two_signals(std::size_t rows, std::size_t features) {
  TableData data = testing::noise(rows, features, 2, 1);
  for (std::size_t row = 0; row < rows; ++row) {
    data.labels[row] = data.features[1].cells[row] + data.features[3].cells[row] > 0 ? 1 : 0;
  }
  return data;
}

bool has(const Texts& names, const std::string& name) {
  return std::count(names.begin(), names.end(), name) > 0;
}

class Selecting : public ::testing::TestWithParam<Schedule> {
 protected:
  static Runtime runtime() { return Runtime({.threads = 2, .seed = 1, .schedule = GetParam()}); }
  static Selection select(const TableData& data, SelectOptions options) {
    options.evaluations = options.evaluations.value_or(150);
    return select_features(Table(data), options, runtime());
  }
};

TEST(Convergence, RisesAlikeOnAnyNumberOfWorkers) {
  const Table table(two_signals(80, 8));
  for (const auto& [name, algorithm] : names_of(SelectAlgorithm{})) {
    const auto on = [&, method = algorithm](std::size_t threads) {
      return select_features(table,
                             {.algorithm = method, .evaluations = 150, .validation = {no_estimate}},
                             Runtime({.threads = threads, .seed = 1}));
    };
    const Selection selection = on(1);
    EXPECT_EQ(selection.convergence, on(3).convergence) << name;
    ASSERT_EQ(selection.convergence.size(), algorithm == SelectAlgorithm::ap_pso ? 5 : 1) << name;
    const std::vector<Milestone>& curve = selection.convergence.front();
    EXPECT_EQ(curve.at(0).evaluations, 1) << name;
    EXPECT_TRUE(std::ranges::is_sorted(curve, {}, &Milestone::score)) << name;
    if (algorithm == SelectAlgorithm::ap_pso) continue;
    EXPECT_EQ(curve.back().score,
              std::ranges::max(selection.front, {}, &ScoredSubset::cv_score).cv_score);
  }
}

TEST(Budget, TheDefaultSelectorKeepsToASmallOne) {
  const Table table(two_signals(80, 60));
  for (const std::size_t budget : {30, 100, 250}) {
    const Runtime runtime({.threads = 2, .seed = 1});
    const Selection selection =
        select_features(table, {.evaluations = budget, .validation = {no_estimate}}, runtime);
    EXPECT_LE(runtime.usage().evaluations, budget);
    EXPECT_TRUE(has(selection.features, table.features()[1].name));
  }
}

TEST_P(Selecting, EveryAlgorithmReportsWhatScoreGives) {
  const TableData data = two_signals(100, 6);
  for (const auto& [name, algorithm] : names_of(SelectAlgorithm{})) {
    const Selection selection = select(data, {.algorithm = algorithm, .validation = {no_estimate}});
    // As published, a guide can never grow, so an unlucky start keeps only one of the two.
    const bool has_both = has(selection.features, "x1") && has(selection.features, "x3");
    EXPECT_TRUE(has_both || algorithm == SelectAlgorithm::ap_pso_plain) << name;
    std::vector<ScoredSubset> reported = selection.front;
    reported.push_back({selection.features, selection.cv_score});
    for (const auto& [features, cv_score] : reported) {
      EXPECT_EQ(score_subsets(Table(data), {features}, {}, runtime()).results[0].cv_score, cv_score)
          << name;
    }
  }
}

TEST_P(Selecting, FindsFeaturesThatMatterOnlyTogether) {
  TableData data = testing::noise(200, 100, 2, 2);
  testing::label_by_parity(data, {17, 80});
  EXPECT_EQ(select(data, {.validation = {no_estimate}}).features, (Texts{"x17", "x80"}));
}

TEST_P(Selecting, ObeysTheCapAndTheListsOnAWideTable) {
  for (const auto& [name, algorithm] : names_of(SelectAlgorithm{})) {
    const Selection selection = select(two_signals(40, 1000), {.algorithm = algorithm,
                                                               .max_features = 5,
                                                               .include = {"x999"},
                                                               .exclude = {"x1"},
                                                               .validation = {no_estimate}});
    for (const ScoredSubset& subset : selection.front) {
      EXPECT_TRUE(subset.features.size() <= 5 && has(subset.features, "x999") &&
                  !has(subset.features, "x1"))
          << name;
    }
  }
}

TEST_P(Selecting, RandomLabelsGetAnEstimateNearChance) {
  const Selection selection = select(testing::noise(100, 200, 2, 3), {.evaluations = 300});
  const HeldOut held_out = selection.assessment.held_out.value();
  EXPECT_GT(selection.cv_score, 0.62);
  // Under async the figure differs from run to run, so this bound is four deviations wide.
  EXPECT_NEAR(held_out.score.value, 0.5, 0.22);
  EXPECT_TRUE(GetParam() == Schedule::async || !held_out.beats_chance());
}

TEST_P(Selecting, GroupsAreKeptApartInsideAndOutside) {
  // Each patient's four rows are alike, and the label says nothing else.
  TableData data = testing::noise(160, 4, 2, 4);
  for (std::size_t row = 0; row < 160; ++row) {
    data.labels[row] = row / 4 % 2;
    for (Column& column : data.features) {
      if (row % 4 > 0) column.cells[row] = column.cells[row - 1] + 1e-6;
    }
  }
  testing::add_groups(data, "patient", 4);
  const ScoringOptions leaky{.svm = {.gamma = 1000.0}};
  EXPECT_GT(select(data, {.scoring = leaky}).assessment.held_out.value().score.value, 0.9);
  const Selection grouped = select(data, {.scoring = {.svm = leaky.svm, .group = "patient"}});
  EXPECT_LT(grouped.cv_score, 0.85);
  EXPECT_LT(grouped.assessment.held_out.value().score.value, 0.75);
}

TEST_P(Selecting, BalancedAccuracyWeightsARareClass) {
  TableData data = testing::noise(500, 2, 2, 5);
  for (std::size_t row = 0; row < 500; ++row) data.labels[row] = row < 10 ? 1 : 0;
  testing::add_signal(data, 0, 2.0);
  const auto rare_rows_found = [&](Metric metric) {
    const HeldOut held_out =
        select(data, {.evaluations = 20,
                      .scoring = {.svm = {.kernel = Kernel::linear, .cost = 1}, .metric = metric}})
            .assessment.held_out.value();
    EXPECT_EQ(held_out.majority_rate, 0.98);
    return held_out.confusion[1][1];
  };
  EXPECT_LE(rare_rows_found(Metric::accuracy), 1U);
  EXPECT_GE(rare_rows_found(Metric::balanced_accuracy), 6U);
}

TEST_P(Selecting, CopesWithTinyClassesAndOddColumns) {
  TableData data = testing::noise(54, 4, 3, 6);
  for (std::size_t row = 0; row < 54; ++row) data.labels[row] = row < 50 ? 0 : row < 53 ? 1 : 2;
  testing::add_signal(data, 0, 8.0);
  data.features[1].cells.assign(54, 7.0);
  data.features[2].cells = data.features[0].cells;
  data.features[3].cells.assign(54, missing_cell);
  EXPECT_GT(select(data, {.scoring = {.folds = 100}}).assessment.held_out.value().score.value, 0.9);
  EXPECT_EQ(select(data, {}).front.back().features, (Texts{"x0", "x2"}));
  EXPECT_EQ(score_subsets(Table(data), {{"x1", "x3"}}, {}, runtime()).results[0].cv_score,
            50.0 / 54);
  data.features.resize(1);
  EXPECT_EQ(select(data, {}).features, Texts{"x0"});
}

TEST_P(Selecting, OneBitSelectsACategoricalColumn) {
  TableData data = testing::noise(120, 5, 2, 7);
  data.features[2] = {.name = "town",
                      .kind = ColumnKind::categorical,
                      .categories = {"a", "b", "c", "d", "e", "f"}};
  for (std::size_t row = 0; row < 120; ++row) data.features[2].cells.push_back(row % 6);
  const Selection selection = select(data, {.validation = {no_estimate}});
  EXPECT_EQ(selection.features, Texts{"town"});
  EXPECT_EQ(selection.cv_score, 1.0);
}

INSTANTIATE_TEST_SUITE_P(Schedules, Selecting,
                         ::testing::Values(Schedule::async, Schedule::ordered, Schedule::sync),
                         [](const auto& given) { return std::string(name_of(given.param)); });

TEST(Select, CopiesOfNoiseScoreAsChanceInsideAndOutside) {
  const Table table(testing::repeated(testing::noise(60, 5, 2, 1), 3, 60));
  const Runtime runtime({.seed = 1});
  EXPECT_FALSE(select_features(table, {.evaluations = 60}, runtime)
                   .assessment.held_out.value()
                   .beats_chance());
  const Texts all = table.names(table.all_features());
  EXPECT_LT(score_subsets(table, {all}, {}, runtime).results[0].cv_score, 0.7);
}

TEST(Select, TestRowsChangeNothingButTheHeldOutFigure) {
  const auto tested_on = [](const TableData& test) {
    return select_features(Table(two_signals(80, 8)),
                           {.evaluations = 200, .tune = true, .validation = {.test = Table(test)}},
                           Runtime({.seed = 1}));
  };
  TableData strange = testing::noise(50, 8, 3, 9);
  strange.features[1].cells[0] = 1e9;
  const Selection first = tested_on(two_signals(30, 8));
  const Selection second = tested_on(strange);
  EXPECT_EQ(first.features, second.features);
  EXPECT_EQ(first.cv_score, second.cv_score);
  EXPECT_EQ(first.svm.cost, second.svm.cost);
  EXPECT_EQ(first.svm.gamma, second.svm.gamma);
  EXPECT_GT(first.assessment.held_out.value().score.value,
            second.assessment.held_out.value().score.value + 0.2);
}

TEST(Select, APairOutvotesTheNoiseThatASwarmCanFitOnAWideTable) {
  TableData data = testing::noise(200, 2000, 2, 2);
  testing::label_by_parity(data, {17, 1500});
  const Selection selection = select_features(
      Table(data), {.evaluations = 300, .validation = {no_estimate}}, Runtime({.seed = 1}));
  EXPECT_EQ(selection.features, (Texts{"x17", "x1500"}));
}

TEST(Select, ATallTableIsSearchedOnASampleAndJudgedOnMore) {
  TableData data = testing::noise(3200, 3, 2, 1);
  testing::add_signal(data, 1, 12.0);
  const Selection selection = select_features(
      Table(data), {.evaluations = 20, .validation = {no_estimate}}, Runtime({.seed = 1}));
  EXPECT_EQ(selection.features, Texts{"x1"});
  EXPECT_EQ(selection.swarm_rows, 2000U);
  EXPECT_EQ(selection.search_rows, 3200U);
}

}  // namespace
}  // namespace swarmsift
