#include "swarmsift/minimize.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

struct Distance {
  static constexpr std::string_view name = "distance";
  using Candidate = Point;
  using Score = double;

  Point target;

  double evaluate(const Point& x, const Allowance& /*allowance*/) const {
    return std::hypot(x[0] - target[0], x[1] - target[1]);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, target);
  }
};

TEST(TestFunctions, FollowTheirTextbookFormulas) {
  const Point x{0.5, -2};
  EXPECT_DOUBLE_EQ(value_at(TestFunction::sphere, x), 4.25);
  EXPECT_DOUBLE_EQ(value_at(TestFunction::schwefel, x), 3.5);
  EXPECT_NEAR(value_at(TestFunction::rastrigin, x), 24.25, 1e-12);
  EXPECT_NEAR(value_at(TestFunction::ackley, x),
              20 - 20 * std::exp(-0.2 * std::sqrt(2.125)) + std::numbers::e - 1, 1e-12);
}

TEST(TestFunctions, AreZeroAtTheOriginAndNowhereNearIt) {
  for (const auto& [name, function] : names_of(TestFunction{})) {
    EXPECT_EQ(value_at(function, {0, 0, 0}), 0) << name;
    EXPECT_GT(value_at(function, {0, 1e-30, 0}), 0) << name;
  }
}

TEST(Minimize, TakesAProblemOfOnesOwnUnderEverySchedule) {
  for (const auto& [name, schedule] : names_of(Schedule{})) {
    const Minimum minimum = minimize(Distance{{3, -1}}, {{-5, 5}, {-5, 5}}, {.iterations = 80},
                                     Runtime({.threads = 2, .seed = 1, .schedule = schedule}));
    EXPECT_NEAR(minimum.runs.at(0).position[0], 3, 0.01) << name;
    EXPECT_NEAR(minimum.runs.at(0).position[1], -1, 0.01) << name;
  }
}

TEST(Minimize, ReportsTheMedianOfRunsThatEachRepeatAlone) {
  const Minimum three = minimize(TestFunction::ackley, 3, {.evaluations = 100, .runs = 3},
                                 Runtime({.threads = 2, .seed = 5}));
  std::vector<double> values;
  for (const MinimizeRun& run : three.runs) {
    const Minimum alone = minimize(TestFunction::ackley, 3, {.evaluations = 100},
                                   Runtime({.threads = 1, .seed = run.seed}));
    EXPECT_EQ(alone.value, run.value);
    EXPECT_EQ(run.history.back().evaluations, 100U);
    values.push_back(run.value);
  }
  std::ranges::sort(values);
  EXPECT_EQ(three.value, values.at(1));
}

TEST(Minimize, RefusesAnEmptyOrInvertedBoxAndAnOversizedJob) {
  const Runtime runtime({.threads = 1});
  EXPECT_THROW(minimize(Distance{}, {}, {}, runtime), InputError);
  EXPECT_THROW(minimize(Distance{}, {{0, 1}, {1, 0}}, {}, runtime), InputError);
  EXPECT_THROW(minimize(TestFunction::sphere, 1'000'000, {}, runtime), InputError);
  EXPECT_THROW(minimize(TestFunction::schwefel, 301, {}, runtime), InputError);
}

}  // namespace
}  // namespace swarmsift
