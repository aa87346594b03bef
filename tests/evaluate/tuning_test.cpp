#include "evaluate/tuning.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace swarmsift {
namespace {

TEST(ParameterSearch, ClimbsToThePeakOfAKnownSurface) {
  ParameterSearch search({{10, {-2, 10}}, {1, {-7, 4}}}, {.evaluations = 400}, Random(1));
  run_in_place(search, [](const Parameters& values) {
    const double loss = std::hypot(std::log(values[0] / 250), std::log(values[1] / 0.03));
    return SubsetScore{loss, -loss};
  });
  EXPECT_EQ(search.best(), (Parameters{250, 0.03}));
}

TEST(ParameterSearch, KeepsTheExactStartOnATieEvenIfItsScoreComesLast) {
  ParameterSearch search({{12345.678, {-2, 10}}}, {.particles = 2, .evaluations = 2}, Random(1));
  while (search.ask()) {
  }
  search.tell(1, {0.5, 0.5}, Verdict::none);
  search.tell(0, {0.5, 0.5}, Verdict::none);
  EXPECT_EQ(search.best(), Parameters{12345.678});
  EXPECT_EQ(search.start_score(), 0.5);
}

}  // namespace
}  // namespace swarmsift
