#include "jobs/select/refinement.hpp"

#include <gtest/gtest.h>

#include "support/tables.hpp"

namespace swarmsift {
namespace {

Refined refined_from(const Bits& start, const TableData& data, SelectOptions options) {
  options.scoring.metric = Metric::accuracy;
  const Runtime runtime({.threads = 2, .seed = 1});
  const Subsample rows = draw_subsample(testing::whole(data), options.scoring, SIZE_MAX, runtime);
  return refine({start}, {}, SubsetSpace::of_width(start.size()), rows, options, 0.001, runtime);
}

TEST(Refinement, AddsWhatItsStartLacks) {
  TableData data = testing::noise(200, 8, 2, 1);
  testing::label_by_parity(data, {0, 3});
  EXPECT_EQ(refined_from({1, 0, 0, 0, 0, 0, 0, 0}, data, {}).bits, (Bits{1, 0, 0, 1, 0, 0, 0, 0}));
}

TEST(Refinement, KeepsAGivenSize) {
  TableData data = testing::noise(200, 5, 2, 1);
  testing::label_by_parity(data, {0, 3});
  EXPECT_EQ(refined_from({1, 1, 0, 0, 0}, data, {.early_stop = false, .size = 2}).bits,
            (Bits{1, 0, 0, 1, 0}));
}

TEST(Refinement, ALongSearchLeavesASoundStartForNoNoise) {
  Bits start(30);
  start[0] = start[1] = 1;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    TableData data = testing::noise(150, 30, 2, seed);
    testing::add_signal(data, 0, 1.5);
    testing::add_signal(data, 1, 1.5);
    EXPECT_EQ(refined_from(start, data, {.evaluations = 600, .early_stop = false}).bits, start);
  }
}

TEST(Refinement, TunesOnlyWhatTheUserLeftOpen) {
  // The class is in a small difference between two columns, which takes a large C.
  TableData data = testing::noise(120, 2, 2, 1);
  for (std::size_t row = 0; row < 120; ++row) {
    data.features[1].cells[row] = data.features[0].cells[row] + 0.02 * data.labels[row];
  }
  EXPECT_GT(refined_from({1, 1}, data, {}).factors.at(0), 4);
  const Parameters fixed = refined_from({1, 1}, data, {.fixed_cost = true}).factors;
  EXPECT_TRUE(fixed.empty() || fixed[0] == 1);
  EXPECT_TRUE(
      refined_from({1, 1}, data, {.scoring = {.svm = {.cost = 3, .gamma = 2.0}}}).factors.empty());
}

}  // namespace
}  // namespace swarmsift
