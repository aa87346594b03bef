#include "estimators/estimator.hpp"

#include <gtest/gtest.h>

#include "core/numbers.hpp"
#include "estimators/machine.hpp"
#include "support/tables.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

/// No classes make a regression.
Examples random_examples(std::size_t rows, std::size_t columns, std::size_t classes,
                         std::vector<double> weights = {}) {
  TableData data = testing::noise(rows, columns, std::max<std::size_t>(classes, 2), rows);
  testing::add_signal(data, 0, 1.5);
  if (classes == 0)
    data = testing::with_values(data, 30,
                                [](auto& x) { return 500 + 100 * std::sin(x[0]) + 50 * x[1]; });
  data.weights = std::move(weights);
  const View all = testing::whole(data);
  Examples examples = TrainingRows(all, all.table.all_features(), Scaling::minmax, {})
                          .examples(all.table.all_features());
  examples.wants_scores = true;
  return examples;
}

Folds folds_in_turn(std::size_t rows, std::uint32_t count) {
  Folds folds = positions_below(rows);
  for (std::uint32_t& fold : folds) fold %= count;
  return folds;
}

/// Values agree within so much of their deviation, and scores within so much, as leads over the
/// first class.
void expect_alike(const Predictions& said, const Predictions& expected, double tolerance) {
  ASSERT_EQ(said.size(), expected.size());
  ASSERT_EQ(said.scores.size(), expected.scores.size());
  for (std::size_t row = 0; row < said.values.size(); ++row)
    ASSERT_NEAR(said.values[row], expected.values[row], tolerance * deviation_of(expected.values))
        << row;
  for (std::size_t i = 0; i < said.scores.size(); ++i) {
    const std::size_t first = i - i % said.width();
    ASSERT_NEAR(said.scores[i] - said.scores[first], expected.scores[i] - expected.scores[first],
                tolerance)
        << i;
  }
}

std::vector<EstimatorSettings> every_estimator() {
  return {
      {}, {.svm = {.kernel = Kernel::linear}}, {{EstimatorKind::linear}}, {{EstimatorKind::knn}}};
}

TEST(Estimator, CrossValidationGivesWhatASavedFitOnTheOtherFoldsWould) {
  for (const EstimatorSettings& settings : every_estimator()) {
    for (const auto& [rows, columns, classes] :
         {std::tuple(90U, 3U, 0U), {90, 3, 2}, {90, 3, 3}, {30, 50, 0}, {30, 50, 3}}) {
      SCOPED_TRACE(
          ::testing::PrintToString(std::tuple(name_of(settings.estimator.kind), columns, classes)));
      // An SVR's unit is the deviation of all the rows that it is given. The next test has it.
      if (classes == 0 && settings.estimator.kind == EstimatorKind::svm) continue;
      std::vector<double> weights(rows);
      for (std::size_t row = 0; row < rows; ++row)
        weights[row] = 0.3 + static_cast<double>(row % 4);
      const Examples examples = random_examples(rows, columns, classes, weights);
      const auto estimator = make_estimator(settings);
      Parameters parameters;
      for (const Tunable& tunable : estimator->tunables(examples))
        parameters.push_back(tunable.value);
      Folds folds = folds_in_turn(rows, 5);
      folds[7] = no_fold;
      const Predictions expected =
          predict_each_fold(folds, [&](const Rows& training, const Rows& test) {
            return estimator->train(examples.at(training), parameters, {})
                .predict(examples.rows.at(test), {});
          });
      expect_alike(estimator->cross_val_predict(examples, parameters, folds, {}), expected,
                   classes == 0 ? 1e-6 : 0.04);
    }
  }
}

TEST(Estimator, TheFastSvmRegressesAndScoresAsLibsvmDoes) {
  for (const std::size_t classes : {0U, 2U, 4U}) {
    for (const Kernel kernel : {Kernel::rbf, Kernel::linear}) {
      for (const double cost : {0.1, 10.0, 200.0}) {
        const Examples examples = random_examples(classes == 0 ? 400 : 120, 3, classes);
        const Folds folds = folds_in_turn(examples.target.size(), 4);
        const auto fast = make_estimator({.svm = {.kernel = kernel, .cost = cost}});
        const auto reference =
            make_estimator({.svm = {.kernel = kernel, .cost = cost, .engine = Engine::libsvm}});
        SCOPED_TRACE(::testing::PrintToString(std::tuple(classes, name_of(kernel), cost)));
        expect_alike(fast->cross_val_predict(examples, {}, folds, {}),
                     reference->cross_val_predict(examples, {}, folds, {}), 0.03);
        expect_alike(fast->train(examples, {}, {}).predict(examples.rows, {}),
                     reference->fit(examples, {}, {})(examples.rows), 0.03);
      }
    }
  }
}

TEST(Estimator, AWeightCountsAsRepeatsOfItsRow) {
  std::vector<double> weights(60);
  Rows repeats;
  for (std::uint32_t row = 0; row < 60; ++row)
    repeats.insert(repeats.end(), static_cast<std::size_t>(weights[row] = 1 + row % 4), row);
  for (const EstimatorSettings& settings : every_estimator()) {
    if (settings.estimator.kind == EstimatorKind::knn) continue;
    for (const std::size_t classes : {0U, 3U}) {
      const Examples plain = random_examples(60, 3, classes);
      const auto estimator = make_estimator(settings);
      expect_alike(estimator->train(random_examples(60, 3, classes, weights), {}, {})
                       .predict(plain.rows, {}),
                   estimator->train(plain.at(repeats), {}, {}).predict(plain.rows, {}), 0.02);
    }
  }
}

TEST(Estimator, KnnTakesTheMeanOfTheRowsThatBruteForceFindsNearest) {
  const Examples examples = random_examples(100, 4, 0);
  const Matrix queries = random_examples(37, 4, 0).rows;
  for (const std::size_t neighbours : {1U, 7U, 100U, 500U}) {
    const Predictions said = make_estimator({{EstimatorKind::knn, neighbours}})
                                 ->train(examples, {}, {})
                                 .predict(queries, {});
    for (std::size_t query = 0; query < queries.rows(); ++query) {
      Rows order = positions_below(100);
      std::ranges::sort(order, {}, [&](std::uint32_t row) {
        double sum = 0;
        for (std::size_t c = 0; c < 4; ++c)
          sum += std::pow(examples.rows(row, c) - queries(query, c), 2);
        return sum;
      });
      order.resize(std::min(neighbours, order.size()));
      EXPECT_NEAR(said.values[query], mean_of(items_at(examples.target.values(), order)), 1e-9);
    }
  }
}

// A fold that began from a fit on its own rows, and stopped too soon, would still know them.
TEST(Estimator, NoFoldRemembersItsRowsAmongManyColumnsOfNoise) {
  const View all = testing::whole(testing::noise(200, 400, 2, 5));
  const Examples examples = TrainingRows(all, all.table.all_features(), Scaling::minmax, {})
                                .examples(all.table.all_features());
  for (const double cost : {10.0, 30'000.0}) {
    const Labels said = make_estimator({{EstimatorKind::linear}, {.cost = cost}})
                            ->cross_val_predict(examples, {}, folds_in_turn(200, 11), {})
                            .labels;
    std::size_t right = 0;
    for (std::size_t row = 0; row < 200; ++row)
      right += said[row] == all.table.labels()[row] ? 1 : 0;
    EXPECT_LT(right, 118U) << cost;
  }
}

TEST(Estimator, AnothersSettingIsRefused) {
  EXPECT_THROW(make_estimator({{.neighbours = 3}}), InputError);
  EXPECT_THROW(make_estimator({{EstimatorKind::linear}, {.gamma = 1}}), InputError);
  EXPECT_THROW(make_estimator({{.kind = EstimatorKind::knn, .command = "own"}}), InputError);
}

}  // namespace
}  // namespace swarmsift
