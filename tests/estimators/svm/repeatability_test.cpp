#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <future>
#include <set>

#include "estimators/svm/examples.hpp"

namespace swarmsift {
namespace {

/// Between them these shrink, use Newton, and compute kernel rows ahead.
std::vector<Example> varied_examples() {
  return {make_example({.rows = 700, .columns = 3}),
          make_example({.rows = 330, .classes = 5}, Kernel::rbf, 1000.0),
          make_example({.rows = 500, .classes = 3, .grain = 1.0}, Kernel::linear),
          make_example({.rows = 90, .columns = 70, .separation = 0.2}),
          make_example({.rows = 11, .columns = 1})};
}

using Outcome = std::tuple<Labels, std::vector<float>, Labels>;

Outcome outcome_of(const Example& example, const Allowance& allowance = {}) {
  const Predictions result = example.validate(Engine::fast, allowance);
  return {result.labels, result.margins,
          train(example.task(), Engine::fast, allowance)(example.rows).labels};
}

TEST(Repeatability, EveryVectorTargetWithFmaGivesTheSameBits) {
  std::set<std::string> targets;
  for (const Example& example : varied_examples()) {
    const Outcome expected = outcome_of(example);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
      targets.insert(vector_target());
      const bool has_fma =
          std::set<std::string>{"AVX-512", "AVX2", "NEON"}.contains(vector_target());
      const Outcome outcome = outcome_of(example);
      if (has_fma) {
        EXPECT_EQ(outcome, expected) << vector_target();
      } else {
        EXPECT_THAT(std::get<1>(outcome),
                    ::testing::Pointwise(::testing::FloatNear(0.05F), std::get<1>(expected)));
      }
      hwy::SetSupportedTargetsForTest(0);
    }
  }
  EXPECT_TRUE(targets.contains(vector_target()));
  EXPECT_TRUE(vector_target() != "AVX-512" || targets.contains("AVX2"));
}

TEST(Repeatability, MemoryDoesNotChangeTheResult) {
  for (const Example& example : varied_examples()) {
    const Outcome expected = outcome_of(example);
    for (const std::size_t memory : {0, 40'000, 400'000}) {
      EXPECT_EQ(outcome_of(example, {.memory = memory}), expected) << memory << " bytes";
    }
  }
}

TEST(Repeatability, NeitherEarlierWorkNorOtherThreadsChangeTheResult) {
  const std::vector<Example> examples = varied_examples();
  std::vector<std::future<Outcome>> fresh;
  fresh.reserve(examples.size());
  for (const Example& example : examples) {
    fresh.push_back(std::async(std::launch::async, [&example] { return outcome_of(example); }));
  }
  for (std::size_t index = examples.size(); index-- > 0;) {
    EXPECT_EQ(outcome_of(examples[index]), fresh[index].get());
  }
}

TEST(Cancellation, EndsASolveUnderWayAndLeavesTheThreadFit) {
  const Example endless = make_example({.rows = 20'000, .separation = 0.0}, Kernel::rbf, 1e6);
  const Example small = make_example({});
  std::atomic<bool> cancelled = false;
  auto afterwards = std::async(std::launch::async, [&] {
    EXPECT_THROW(endless.validate(Engine::fast, {.memory = 1U << 24U, .cancelled = &cancelled}),
                 Stopped);
    return outcome_of(small);
  });
  afterwards.wait_for(std::chrono::milliseconds(100));
  cancelled = true;
  EXPECT_EQ(afterwards.get(), outcome_of(small));
}

}  // namespace
}  // namespace swarmsift
