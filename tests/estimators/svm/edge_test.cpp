#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "estimators/svm/examples.hpp"

namespace swarmsift {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FloatNear;
using ::testing::Pointwise;

class EitherEngine : public ::testing::TestWithParam<Engine> {};

INSTANTIATE_TEST_SUITE_P(Svm, EitherEngine, ::testing::Values(Engine::fast, Engine::libsvm),
                         [](const auto& test) { return test.index == 0 ? "Fast" : "Libsvm"; });

// Trained on 0 and 4, the decision is (2 − x) / 2. Trained on 1 and 6, it is (3.5 − x) / 2.5.
TEST_P(EitherEngine, MarginsMatchAnExampleWorkedByHand) {
  const Predictions result =
      line_example({0, 4, 1, 6}, {0, 1, 0, 1}, {0, 0, 1, 1}, 2).validate(GetParam());
  EXPECT_THAT(result.labels, ElementsAre(0, 1, 0, 1));
  EXPECT_THAT(result.margins, Pointwise(FloatNear(1e-3F), {1.4F, 0.2F, 0.5F, 2.0F}));
}

TEST_P(EitherEngine, AbsentClassesAreNeverPredicted) {
  Example example = line_example({0, 4, 1, 6}, {3, 1, 3, 1}, {0, 0, 1, 1}, 5);
  example.parameters.class_weights = {0.0, 1.0, 0.0, 1.0, 0.0};
  EXPECT_EQ(example.validate(GetParam()).labels, example.labels);
  EXPECT_EQ(train(example.task(), GetParam(), {})(example.rows).labels, example.labels);
}

TEST_P(EitherEngine, AClassOfOneRowIsUnknownToItsOwnFold) {
  const Predictions result =
      line_example({0, 4, 1, 6, 20}, {0, 1, 0, 1, 2}, {0, 0, 1, 1, 1}, 3).validate(GetParam());
  EXPECT_THAT(result.labels, ElementsAre(0, 1, 0, 1, 1));
  EXPECT_EQ(result.margins[4], -1.0F);
}

TEST_P(EitherEngine, FoldsThatTrainOnOneClassPredictIt) {
  const Predictions result = line_example({0, 1, 5}, {1, 1, 0}, {0, 2, 2}, 2).validate(GetParam());
  EXPECT_THAT(result.labels, ElementsAre(1, 1, 1));
  EXPECT_EQ(result.margins[1], 1.0F);
  EXPECT_EQ(result.margins[2], -1.0F);

  const Example lone = line_example({0, 1}, {1, 1}, {0, 0}, 2);
  EXPECT_THAT(train(lone.task(), GetParam(), {})(lone.rows).labels, Each(1U));
  EXPECT_THAT(lone.validate(GetParam()).margins, Each(-1.0F));
}

TEST_P(EitherEngine, ConstantOrNoColumnsGiveTheLargestClass) {
  for (const Kernel kernel : {Kernel::rbf, Kernel::linear}) {
    for (const std::size_t columns : {0, 2}) {
      Example example = make_example({.rows = 60, .classes = 3}, kernel);
      std::fill_n(example.labels.begin(), 30, 1U);
      example.rows = Matrix(60, columns);
      change_units(example.rows, 1.0, 0.7);
      EXPECT_THAT(example.validate(GetParam()).labels, Each(1U));
    }
  }
}

TEST_P(EitherEngine, ATiedPairGoesToTheLaterClass) {
  const Example example = line_example({3, 3, 3, 3}, {0, 1, 0, 1}, {0, 0, 1, 1}, 2);
  EXPECT_THAT(example.validate(GetParam()).labels, Each(1U));
}

TEST_P(EitherEngine, CancelledWorkThrows) {
  const Example example = make_example({});
  const std::atomic<bool> cancelled = true;
  const Allowance allowance{.cancelled = &cancelled};
  EXPECT_THROW(example.validate(GetParam(), allowance), Stopped);
  EXPECT_THROW(train(example.task(), GetParam(), allowance)(example.rows), Stopped);
}

TEST(FastEngine, ALargeOffsetCostsNoPrecision) {
  for (const Kernel kernel : {Kernel::rbf, Kernel::linear}) {
    Example example = make_example({.classes = 3}, kernel);
    const Predictions expected = example.validate(Engine::fast);
    change_units(example.rows, 1.0, 1e8);
    const Predictions result = example.validate(Engine::fast);
    EXPECT_EQ(result.labels, expected.labels);
    EXPECT_THAT(result.margins, Pointwise(FloatNear(0.02F), expected.margins));
  }
}

TEST(FastEngine, ExtremeCostsAndUnitsEndWithFiniteMarginsAndNoLeak) {
  for (const Kernel kernel : {Kernel::rbf, Kernel::linear}) {
    for (const auto& [cost, unit] : {std::pair{1e-300, 1.0},
                                     {1e300, 1.0},
                                     {1e7, 1.0},
                                     {10.0, 1e4},
                                     {10.0, 1e300},
                                     {10.0, 1e-300}}) {
      Example example = make_example(
          {.rows = 60, .columns = 2, .classes = 3, .separation = 0.0, .folds = 2}, kernel, cost);
      change_units(example.rows, unit);
      const Predictions result = example.validate(Engine::fast);
      EXPECT_THAT(result.margins, Each(::testing::Truly([](float x) { return std::isfinite(x); })))
          << cost << ", " << unit;
      EXPECT_LT(accuracy_of(result.labels, example.labels), 0.55) << cost << ", " << unit;
    }
  }
}

}  // namespace
}  // namespace swarmsift
