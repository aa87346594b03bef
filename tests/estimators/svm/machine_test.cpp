#include <gtest/gtest.h>

#include "estimators/svm/examples.hpp"
#include "estimators/svm/svm.hpp"

namespace swarmsift {
namespace {

TEST(Machine, ClassifiesAsLibsvmPredicts) {
  for (const Kernel kernel : {Kernel::rbf, Kernel::linear}) {
    for (const std::size_t classes : {1, 2, 6}) {
      Example training = make_example({.rows = 200, .classes = classes}, kernel);
      // Class 0 gets no rows, so positions among the machine's classes differ from labels.
      for (std::uint32_t& label : training.labels) ++label;
      ++training.class_count;
      const Matrix rows = make_example({.rows = 3003, .classes = classes, .seed = 2}).rows;
      EXPECT_EQ(apply_machine(train_machine(training.task(), {}), rows, {}).labels,
                train(training.task(), Engine::libsvm, {})(rows).labels);
    }
  }
}

// The decision is (2 − x) / 2 = 0.125 K(0, x) − 0.125 K(4, x) + 1.
TEST(Machine, HoldsTheSupportVectorsOfAnExampleWorkedByHand) {
  const Example example = line_example({4, 9, -3, 0}, {1, 1, 0, 0}, {}, 2);
  const SupportVectorMachine machine = train_machine(example.task(), {});
  EXPECT_EQ(machine.classes, (Labels{0, 1}));
  ASSERT_EQ(machine.support_counts, (std::vector<std::uint32_t>{1, 1}));
  EXPECT_EQ(machine.support_vectors(0, 0), 0.0);
  EXPECT_EQ(machine.support_vectors(1, 0), 4.0);
  EXPECT_NEAR(machine.coefficients[0][0], 0.125, 1e-3);
  EXPECT_NEAR(machine.coefficients[0][1], -0.125, 1e-3);
  EXPECT_NEAR(machine.offsets[0], -1.0, 1e-3);
  EXPECT_TRUE(apply_machine(machine, Matrix(0, 1), {}).labels.empty());
}

}  // namespace
}  // namespace swarmsift
