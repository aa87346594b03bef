// Selection for a number, by any metric and estimator, and on the user's terms.

#include <gmock/gmock.h>

#include "support/tables.hpp"
#include "swarmsift/error.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {
namespace {

using ::testing::ElementsAre;

Selection select_in(const TableData& data, SelectOptions options,
                    Validation method = Validation::none) {
  options.validation.method = method;
  return select_features(Table(data), options, Runtime({.seed = 1}));
}

TableData curved_number() {
  return testing::with_values(testing::noise(200, 8, 2, 1), 0.3,
                              [](auto& x) { return x[1] * x[1] + 2 * x[4]; });
}

TEST(SelectANumber, FindsACurvedAndAStraightSignalByEveryMetricInAnyUnit) {
  for (const Metric metric : {Metric::r2, Metric::rmse, Metric::mae}) {
    for (const double unit : {1e-6, 1e6}) {
      TableData data = curved_number();
      for (double& value : data.values) value = unit * (value + 100);
      EXPECT_THAT(select_in(data, {.scoring = {.metric = metric}}).features,
                  ElementsAre("x1", "x4"))
          << name_of(metric) << unit;
    }
  }
}

TEST(SelectANumber, TheEstimateHoldsTheTrueErrorAndAGainIsPositiveWhenTheLossFalls) {
  const TableData data =
      testing::with_values(testing::noise(120, 60, 2, 2), 0.5, [](auto& x) { return x[0] - x[1]; });
  const HeldOut held_out =
      select_in(data, {.scoring = {.metric = Metric::rmse, .estimator = {EstimatorKind::linear}}},
                Validation::nested)
          .assessment.held_out.value();
  EXPECT_LT(held_out.score.low, 0.53);
  EXPECT_GT(held_out.score.high, 0.5);
  EXPECT_TRUE(held_out.beats_chance());
  EXPECT_NEAR(held_out.gain.value().value,
              held_out.all_features_score.value() - held_out.score.value, 1e-12);
  EXPECT_GT(held_out.gain.value().low, 0);
}

TEST(SelectANumber, EveryAlgorithmCopesWithScoresBelowZero) {
  const TableData noise =
      testing::with_values(testing::noise(40, 5, 2, 3), 1, [](auto& /*x*/) { return 0; });
  for (const auto& [name, algorithm] : names_of(SelectAlgorithm{})) {
    for (const Metric metric : {Metric::r2, Metric::mae}) {
      const Selection selection =
          select_in(noise, {.algorithm = algorithm,
                            .evaluations = 60,
                            .scoring = {.metric = metric, .estimator = {EstimatorKind::knn, 1}}});
      ASSERT_FALSE(selection.features.empty()) << name;
      EXPECT_TRUE(metric == Metric::r2 ? selection.cv_score < 0 : selection.cv_score > 0.7) << name;
    }
  }
}

TEST(SelectANumber, ThePublishedMethodsLowerALoss) {
  for (const SelectAlgorithm algorithm :
       {SelectAlgorithm::bpso, SelectAlgorithm::sfs, SelectAlgorithm::hga}) {
    const Selection selection = select_in(
        curved_number(), {.algorithm = algorithm,
                          .evaluations = 200,
                          .scoring = {.metric = Metric::rmse, .estimator = {EstimatorKind::knn}}});
    EXPECT_THAT(selection.features, ::testing::IsSupersetOf({"x1", "x4"})) << name_of(algorithm);
    EXPECT_LE(selection.features.size(), 3U) << name_of(algorithm);
    EXPECT_LT(selection.convergence[0].back().score, selection.convergence[0].front().score);
  }
}

TEST(SelectANumber, AGivenCostIsObeyed) {
  const TableData data =
      testing::with_values(testing::noise(80, 5, 2, 2), 0.1, [](auto& x) { return x[0] - x[1]; });
  EXPECT_EQ(select_in(data, {.scoring = {.svm = {.cost = 5}}}).svm.cost, 5);
  EXPECT_EQ(select_in(data, {.fixed_cost = true}).svm.cost, 10);
}

TEST(SelectClasses, EveryEstimatorFindsTheSignalsByEveryMetricOfProbabilities) {
  TableData data = testing::noise(150, 8, 3, 4);
  for (std::size_t row = 0; row < 150; ++row) {
    data.features[2].cells[row] += data.labels[row] == 0 ? 3 : 0;
    data.features[5].cells[row] += data.labels[row] == 1 ? 3 : 0;
  }
  for (const auto& [name, kind] : names_of(EstimatorKind{})) {
    for (const Metric metric : {Metric::auc, Metric::average_precision, Metric::log_loss}) {
      EXPECT_THAT(
          select_in(data, {.scoring = {.metric = metric, .estimator = {kind}}, .size = 2}).features,
          ElementsAre("x2", "x5"))
          << name << name_of(metric);
    }
  }
}

// The search's own scores are perfect here, so a calibration on them would be sure of noise.
TEST(SelectClasses, ProbabilitiesFromNoiseAreUnsureWithAndWithoutAnEstimate) {
  const Table noise(testing::noise(60, 400, 2, 5));
  for (const Validation method : {Validation::nested, Validation::none}) {
    const Selection selection = select_features(
        noise, {.validation = {.method = method, .calibrate = true}}, Runtime({.seed = 1}));
    EXPECT_GT(selection.cv_score, 0.75);
    EXPECT_LT(selection.assessment.calibration.value().slope, 0.4);
  }
}

TEST(SelectWithWeights, FollowsTheRowsThatCount) {
  TableData data = testing::noise(240, 5, 2, 6);
  for (std::size_t row = 0; row < 240; ++row)
    data.features[row < 80 ? 1 : 3].cells[row] += 3.0 * data.labels[row];
  EXPECT_THAT(select_in(data, {.size = 1}).features, ElementsAre("x3"));
  for (std::size_t row = 0; row < 240; ++row) data.weights.push_back(row < 80 ? 1 : 0.02);
  EXPECT_THAT(select_in(data, {.size = 1}).features, ElementsAre("x1"));
}

TEST(SelectInTime, ARandomWalkScoresNearChanceOnlyIfItIsSplitByTime) {
  TableData data = testing::noise(600, 6, 2, 7);
  Random random(7);
  for (std::size_t row = 1; row < 600; ++row) {
    data.labels[row] = data.labels[row - 1] ^ (random.chance(0.05) ? 1U : 0U);
    for (Column& column : data.features) column.cells[row] += column.cells[row - 1];
  }
  EXPECT_GT(select_in(data, {}, Validation::nested).assessment.held_out.value().score.low, 0.7);
  for (std::size_t row = 0; row < 600; ++row) data.times.push_back(static_cast<double>(row));
  const Selection selection = select_in(data, {}, Validation::nested);
  EXPECT_FALSE(selection.assessment.held_out.value().beats_chance());
  EXPECT_LT(selection.cv_score, 0.75);
}

TEST(SelectInTime, ADriftingLabelIsNoSkillAndLaterLabelsShapeNoEarlierProbability) {
  TableData data = testing::noise(300, 3, 2, 8);
  Random random(8);
  for (std::size_t row = 0; row < 300; ++row) {
    data.times.push_back(static_cast<double>(row));
    data.labels[row] = random.chance(static_cast<double>(row) / 300) ? 1 : 0;
  }
  const auto held_out = [&] {
    return select_in(data, {.scoring = {.metric = Metric::auc}}, Validation::nested)
        .assessment.held_out.value();
  };
  data.positive = "c1";
  const HeldOut first = held_out();
  EXPECT_GT(first.chance, 0.65);
  EXPECT_FALSE(first.beats_chance());
  for (std::size_t row = 280; row < 300; ++row) data.labels[row] ^= 1U;
  EXPECT_EQ(held_out().predictions.probabilities, first.predictions.probabilities);
}

TEST(SelectWithCosts, AllFeaturesIncludeThoseThatAreTooDear) {
  TableData data = testing::noise(100, 3, 2, 8);
  testing::add_signal(data, 0, 6);
  EXPECT_GT(select_in(data, {.costs = {{"x0", 9}}, .max_cost = 2}, Validation::nested)
                .assessment.held_out.value()
                .all_features_score,
            0.95);
}

TEST(SelectWithCosts, PrefersACheapStandInAndSpendsABudgetOnOneDearFeatureIfThatIsBest) {
  TableData data = testing::noise(300, 8, 2, 8);
  testing::add_signal(data, 0, 3);
  for (std::size_t row = 0; row < 300; ++row)
    data.features[1].cells[row] = data.features[0].cells[row] + 0.2 * data.features[1].cells[row];
  const Selection cheap = select_in(data, {.costs = {{"x0", 50}}});
  EXPECT_THAT(cheap.features, ElementsAre("x1"));
  EXPECT_EQ(cheap.total_cost, 1);
  for (const std::size_t weak : {2U, 3U, 4U}) testing::add_signal(data, weak, 0.7);
  EXPECT_THAT(select_in(data, {.exclude = {"x1"}, .costs = {{"x0", 50}}, .max_cost = 50}).features,
              ElementsAre("x0"));
}

TEST(SelectWithGroups, EveryAlgorithmKeepsGroupsWholeAndWithinTheLimits) {
  Random random(9);
  for (const auto& [name, algorithm] : names_of(SelectAlgorithm{})) {
    TableData data = testing::noise(60, 12, 2, random.bits());
    for (const std::size_t feature : {0U, 5U, 9U}) testing::add_signal(data, feature, 1.2);
    SelectOptions options{.algorithm = algorithm,
                          .max_features = 6,
                          .include = {"x11"},
                          .evaluations = 60,
                          .max_cost = 7};
    for (std::size_t f = 0; f < 9; ++f)
      options.feature_groups["x" + std::to_string(f)] = std::to_string(f / 3);
    for (std::size_t f = 0; f < 12; ++f)
      options.costs["x" + std::to_string(f)] = static_cast<double>(random.below(4));
    const Selection selection = select_in(data, options);
    EXPECT_EQ(selection.ranking.size(), 12U) << name;
    ASSERT_FALSE(selection.front.empty()) << name;
    EXPECT_LE(selection.total_cost.value(), 7) << name;
    for (const ScoredSubset& subset : selection.front) {
      std::map<std::string, std::size_t> members;
      for (const std::string& feature : subset.features) {
        if (options.feature_groups.contains(feature)) ++members[options.feature_groups[feature]];
      }
      for (const auto& [group, count] : members) EXPECT_EQ(count, 3U) << name;
      EXPECT_LE(subset.features.size(), 6U) << name;
      EXPECT_LE(subset.cost.value(), 7) << name;
      EXPECT_THAT(subset.features, ::testing::Contains("x11")) << name;
    }
  }
}

TEST(SelectWithCosts, WhatCannotFitIsRefused) {
  const TableData data = testing::noise(30, 2, 2, 1);
  EXPECT_THROW(select_in(data, {.max_cost = 0.5}), InputError);
  EXPECT_THROW(select_in(data, {.include = {"x0"}, .costs = {{"x0", 3}}, .max_cost = 2}),
               InputError);
  EXPECT_THROW(select_in(data, {.include = {"x0"},
                                .exclude = {"x1"},
                                .feature_groups = {{"x0", "g"}, {"x1", "g"}}}),
               InputError);
  EXPECT_THROW(select_in(data, {.costs = {{"x9", 3}}}), InputError);
}

}  // namespace
}  // namespace swarmsift
