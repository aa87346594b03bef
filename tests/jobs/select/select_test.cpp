#include "swarmsift/select.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "jobs/select/starts.hpp"
#include "support/tables.hpp"
#include "swarmsift/error.hpp"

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
    if (is_start(algorithm)) continue;
    ASSERT_EQ(selection.convergence.size(), 1U) << name;
    const std::vector<Milestone>& curve = selection.convergence.front();
    EXPECT_EQ(curve.at(0).evaluations, 1) << name;
    if (algorithm == SelectAlgorithm::ap_pso) continue;
    EXPECT_TRUE(std::ranges::is_sorted(curve, {}, &Milestone::score)) << name;
    EXPECT_EQ(curve.back().score,
              std::ranges::max(selection.front, {}, &ScoredSubset::cv_score).cv_score);
  }
}

TEST(Budget, BoundsTheSwarmOfTheDefaultSelector) {
  const Table table(two_signals(80, 60));
  for (const std::size_t budget : {1, 30, 100}) {
    const Selection selection = select_features(
        table, {.evaluations = budget, .early_stop = false, .validation = {no_estimate}},
        Runtime({.seed = 1}));
    EXPECT_EQ(selection.convergence.at(0).back().evaluations, budget);
    EXPECT_TRUE(has(selection.features, "x1"));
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
    // A tuned γ is a multiple of each subset's own, so only the answer has the one that is
    // reported.
    if (selection.svm.gamma) reported = {reported.back()};
    for (const ScoredSubset& subset : reported) {
      const SubsetScores scores =
          score_subsets(Table(data), {subset.features}, {selection.svm}, runtime());
      EXPECT_EQ(scores.results[0].cv_score, subset.cv_score) << name;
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
  EXPECT_GT(select(data, {.scoring = {.metric = Metric::accuracy, .folds = 100}})
                .assessment.held_out.value()
                .score.value,
            0.9);
  EXPECT_EQ(select(data, {}).front.back().features, (Texts{"x0", "x2"}));
  EXPECT_EQ(score_subsets(Table(data), {{"x1", "x3"}}, {.metric = Metric::accuracy}, runtime())
                .results[0]
                .cv_score,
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

TEST(Select, GivesASizeARankingAndAHeldOutScoreAtEverySize) {
  const Table table(two_signals(120, 9));
  const Selection selection =
      select_features(table, {.exclude = {"x0"}, .size = 4}, Runtime({.seed = 1}));
  Texts leading(selection.ranking.begin(), selection.ranking.begin() + 4);
  std::ranges::sort(leading);
  EXPECT_EQ(selection.features, leading);
  EXPECT_EQ(selection.ranking.size(), 9U);
  EXPECT_EQ(selection.ranking.back(), "x0");
  ASSERT_EQ(selection.front.size(), 4U);
  EXPECT_EQ(selection.front[1].features, (Texts{"x1", "x3"}));
  EXPECT_LT(selection.front[0].held_out_score.value(), 0.85);
  EXPECT_GT(selection.front[1].held_out_score.value(), 0.92);
  EXPECT_DOUBLE_EQ(selection.front[3].held_out_score.value(),
                   selection.assessment.held_out.value().score.value);
  EXPECT_THROW(select_features(table, {.size = 10}, Runtime()), InputError);
  EXPECT_THROW(select_features(table, {.algorithm = SelectAlgorithm::bpso, .size = 2}, Runtime()),
               InputError);
}

TEST(Select, WithNoTimeGivesWhatTheFTestFinds) {
  const Selection selection =
      select_features(Table(two_signals(300, 50)), {}, Runtime({.seed = 1, .time_limit = 1e-9}));
  EXPECT_EQ(selection.features, (Texts{"x1", "x3"}));
  EXPECT_EQ(selection.found_by, "f-test");
  EXPECT_FALSE(selection.assessment.held_out);
}

TEST(Select, WithNoTimeStillFindsAPair) {
  TableData data = testing::noise(300, 50, 2, 2);
  testing::label_by_parity(data, {4, 40});
  EXPECT_EQ(select_features(Table(data), {}, Runtime({.seed = 1, .time_limit = 1e-9})).features,
            (Texts{"x4", "x40"}));
}

TEST(Select, TakesOneFeatureFromEachBlockOfNearCopies) {
  TableData data = testing::noise(48, 120, 4, 1);
  for (std::size_t f = 0; f < 120; ++f) {
    for (std::size_t row = 0; row < 48; ++row) {
      data.features[f].cells[row] +=
          20.0 * (f < 60 ? data.labels[row] % 2 : data.labels[row] >> 1U);
    }
  }
  const Selection selection =
      select_features(Table(data), {.validation = {no_estimate}}, Runtime({.seed = 1}));
  EXPECT_EQ(selection.features.size(), 2U);
  EXPECT_EQ(selection.cv_score, 1.0);
}

TEST(Select, OneWildCellDoesNotHideAFeature) {
  TableData data = testing::noise(200, 5, 2, 1);
  testing::add_signal(data, 2, 4.0);
  data.features[2].cells[7] = 99'999;
  Texts notes;
  const Runtime runtime(
      {.seed = 1, .on_note = [&](const std::string& note) { notes.push_back(note); }});
  const Selection selection = select_features(Table(data), {}, runtime);
  EXPECT_TRUE(has(selection.features, "x2"));
  EXPECT_GT(selection.assessment.held_out.value().score.value, 0.93);
  EXPECT_TRUE(notes.at(0).starts_with("Column 'x2': scaled by quantiles")) << notes.at(0);
}

TEST(Select, ARareClassGetsBalancedAccuracyAndKeepsItsRows) {
  TableData data = testing::noise(2000, 3, 2, 5);
  for (std::size_t row = 0; row < 2000; ++row) data.labels[row] = row < 60 ? 1 : 0;
  testing::add_signal(data, 1, 3.0);
  const Selection selection =
      select_features(Table(data), {.scoring = {.search_rows = 300}}, Runtime({.seed = 1}));
  const HeldOut held_out = selection.assessment.held_out.value();
  EXPECT_EQ(held_out.metric, Metric::balanced_accuracy);
  EXPECT_EQ(held_out.chance, 0.5);
  EXPECT_GT(held_out.score.value, 0.85);
  EXPECT_EQ(selection.search_rows, 60U + 291U);
}

TEST(Select, AllFeaturesAreTunedAsTheChosenOnesAre) {
  // The class is in a small difference between two columns, which the default SVM misses.
  TableData data = testing::noise(120, 3, 2, 1);
  for (std::size_t row = 0; row < 120; ++row) {
    data.features[1].cells[row] = data.features[0].cells[row] + 0.05 * data.labels[row];
  }
  const auto baseline = [&](const SelectOptions& options) {
    return select_features(Table(data), options, Runtime({.seed = 1}))
        .assessment.held_out.value()
        .all_features_score;
  };
  EXPECT_LT(baseline({.algorithm = SelectAlgorithm::ridge, .size = 2}), 0.7);
  EXPECT_GT(baseline({.size = 2}), 0.85);
}

TEST(Select, ATallTableIsSearchedOnASample) {
  TableData data = testing::noise(3200, 3, 2, 1);
  testing::add_signal(data, 1, 12.0);
  const Selection selection = select_features(
      Table(data), {.evaluations = 20, .validation = {no_estimate}}, Runtime({.seed = 1}));
  EXPECT_EQ(selection.features, Texts{"x1"});
  EXPECT_EQ(selection.search_rows, 3000U);
}

}  // namespace
}  // namespace swarmsift
