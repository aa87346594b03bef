#include <gtest/gtest.h>

#include "estimators/svm/dual.hpp"
#include "estimators/svm/examples.hpp"

namespace swarmsift {
namespace {

/// Compares the engines over many examples.
class Agreement : public ::testing::Test {
 protected:
  void compare(const Example& example) {
    const Predictions fast = example.validate(Engine::fast);
    const Predictions reference = example.validate(Engine::libsvm);
    rows_ += example.labels.size();
    differences_ += count_differences(fast.labels, reference.labels);
    for (std::size_t row = 0; row < example.labels.size(); ++row) {
      const double margin = reference.margins[row];
      const bool near = std::abs(fast.margins[row] - margin) < 0.02 * (1.0 + std::abs(margin));
      distant_margins_ += near ? 0 : 1;
    }
  }

  void TearDown() override {
    EXPECT_LT(differences_ * 1000, rows_) << differences_ << " predictions differ";
    EXPECT_LT(distant_margins_ * 500, rows_) << distant_margins_ << " margins differ";
  }

 private:
  std::size_t rows_ = 0;
  std::size_t differences_ = 0;
  std::size_t distant_margins_ = 0;
};

TEST_F(Agreement, AcrossSizesAndClassCounts) {
  for (const std::size_t rows : {7, 16, 17, 65, 300, 900}) {
    for (const std::size_t classes : {2, 3, 7}) {
      for (const Kernel kernel : {Kernel::rbf, Kernel::linear}) {
        compare(make_example({.rows = rows, .classes = classes, .seed = rows}, kernel, 3.0));
      }
    }
  }
}

TEST_F(Agreement, AcrossCosts) {
  for (const double cost : {0.01, 0.1, 1.0, 10.0, 100.0, 1000.0}) {
    for (const std::size_t classes : {2, 4}) {
      compare(make_example({.rows = 350, .classes = classes, .seed = classes}, Kernel::rbf, cost));
      Example linear = make_example({.rows = 150, .classes = classes}, Kernel::linear, cost);
      change_units(linear.rows, 0.2);
      compare(linear);
    }
  }
}

TEST_F(Agreement, WithClassWeights) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Example example = make_example({.rows = 250, .classes = 3, .seed = seed},
                                   seed % 2 == 0 ? Kernel::rbf : Kernel::linear, 1.0);
    example.parameters.class_weights = {0.3, 1.0, 7.0};
    compare(example);
  }
}

TEST_F(Agreement, WithDuplicateRows) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    compare(make_example({.rows = 300,
                          .columns = 2 + seed % 2,
                          .classes = 2 + seed % 3,
                          .grain = 1.0,
                          .seed = seed}));
  }
}

// With equal classes and a small cost every weight is on a bound, and one that rounding leaves just
// short of it would pin the bias.
TEST_F(Agreement, WhenDuplicateRowsAllReachABoundThatIsNotRound) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Example example =
        make_example({.rows = 100, .columns = 2, .grain = 2.0, .seed = seed}, Kernel::rbf, 0.01);
    for (std::uint32_t row = 0; row < 100; ++row) {
      example.labels[row] = row % 2;
      example.rows(row, 0) += row % 2 == 0 ? 0.0 : 2.0;
    }
    compare(example);
  }
}

TEST_F(Agreement, OnOneFeature) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    compare(make_example(
        {.rows = 300, .columns = 1, .classes = 2 + seed % 3, .separation = 2.0, .seed = seed},
        seed % 2 == 0 ? Kernel::rbf : Kernel::linear));
  }
}

TEST_F(Agreement, OnWideRows) {
  for (const Kernel kernel : {Kernel::rbf, Kernel::linear}) {
    compare(make_example({.rows = 40, .columns = 1500, .classes = 3, .separation = 0.1}, kernel));
    compare(make_example({.rows = 150, .columns = 40, .separation = 0.3}, kernel));
  }
}

TEST_F(Agreement, WhenEachRowIsAFold) {
  compare(make_example({.rows = 70, .classes = 3, .folds = 70}));
}

TEST(RandomLabels, FastEngineIsNoMoreOptimisticThanLibsvm) {
  for (const double cost : {0.1, 10.0, 1000.0}) {
    double gain = 0.0;
    double margin_gain = 0.0;
    constexpr std::size_t repeats = 24;
    for (std::uint64_t seed = 0; seed < repeats; ++seed) {
      const Example example = make_example({.rows = 100,
                                            .columns = 2 + seed,
                                            .classes = 2 + seed % 2,
                                            .separation = 0.0,
                                            .grain = seed % 3 == 0 ? 1.0 : 0.0,
                                            .seed = seed},
                                           Kernel::rbf, cost);
      const Predictions fast = example.validate(Engine::fast);
      const Predictions reference = example.validate(Engine::libsvm);
      gain +=
          accuracy_of(fast.labels, example.labels) - accuracy_of(reference.labels, example.labels);
      for (std::size_t row = 0; row < 100; ++row) {
        margin_gain += (fast.margins[row] - reference.margins[row]) / 100.0;
      }
    }
    EXPECT_LT(gain / repeats, 0.002) << "C = " << cost;
    EXPECT_LT(margin_gain / repeats, svm_tolerance) << "C = " << cost;
  }
}

TEST(NewRows, BothEnginesPredictAlike) {
  for (const Kernel kernel : {Kernel::rbf, Kernel::linear}) {
    Example training = make_example({.rows = 300, .classes = 4}, kernel);
    Example test = make_example({.rows = 5001, .classes = 4});
    change_units(training.rows, 1.0, 5.0);
    change_units(test.rows, 1.0, 5.0);
    const Labels fast = train(training.task(), Engine::fast, {})(test.rows).labels;
    const Labels reference = train(training.task(), Engine::libsvm, {})(test.rows).labels;
    EXPECT_LE(count_differences(fast, reference), 5U);
    EXPECT_GT(accuracy_of(fast, test.labels), 0.5);
  }
}

}  // namespace
}  // namespace swarmsift
