#include <gtest/gtest.h>

#include <numeric>

#include "runtime/trace.hpp"

namespace swarmsift {
namespace {

TEST(Timeline, KeepsTheBusyTimeAndTheGapsInBoundedMemory) {
  TimelineRecorder recorder(2);
  for (int second = 0; second < 1000; ++second) {
    recorder.add(0, second, 0.25);
    if (second < 300 || second >= 700) recorder.add(1, second, 1);
  }
  const auto [slice, busy] = recorder.until(1000);
  ASSERT_LE(busy[0].size(), TimelineRecorder::most_slices);
  ASSERT_GE(busy[0].size(), TimelineRecorder::most_slices / 2);
  EXPECT_NEAR(slice * std::accumulate(busy[0].begin(), busy[0].end(), 0.0), 250, 1e-3);
  const auto at = [seconds = slice](double time) {
    return static_cast<std::size_t>(time / seconds);
  };
  EXPECT_FLOAT_EQ(busy[1][at(290)], 1);
  EXPECT_FLOAT_EQ(busy[1][at(310)], 0);
  EXPECT_FLOAT_EQ(busy[1][at(710)], 1);
}

TEST(Timeline, LeavesOutWhatLiesOutsideTheTrial) {
  TimelineRecorder recorder(1);
  recorder.add(0, -5, 1);
  recorder.add(1, 0, 1);
  const Timeline timeline = recorder.until(1);
  ASSERT_EQ(timeline.busy.size(), 1U);
  EXPECT_EQ(std::accumulate(timeline.busy[0].begin(), timeline.busy[0].end(), 0.0), 0);
}

}  // namespace
}  // namespace swarmsift
