#include "jobs/select/starts.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "jobs/select/choice.hpp"
#include "jobs/select/orders.hpp"
#include "support/tables.hpp"

namespace swarmsift {
namespace {

Order order_of(Start start, const TableData& data, const Subset& required = {}) {
  SubsetSpace space = SubsetSpace::of_width(data.features.size());
  std::erase_if(space.free, [&](const FeatureGroup& group) {
    return std::ranges::count(required, group.features[0]) > 0;
  });
  space.required = required;
  Order order =
      run_starts({start}, {testing::whole(data)}, space, {}, Runtime({.seed = 1})).at(start).whole;
  for (std::uint32_t& position : order) position = space.free[position].features[0];
  return order;
}

Order sorted_top(Order order, std::size_t count) {
  order.resize(count);
  std::ranges::sort(order);
  return order;
}

TEST(Starts, EachOrdersEveryFeatureWithTheTellingOnesFirst) {
  TableData data = testing::noise(150, 300, 3, 1);
  testing::add_signal(data, 7, 1.0);
  data.features[30] = {.name = "colour", .kind = ColumnKind::categorical, .categories = {"a", "b"}};
  for (const std::uint32_t label : data.labels) data.features[30].cells.push_back(label % 2);
  for (const Start start : Pipeline().starts) {
    const Order order = order_of(start, data);
    // These two may put a few columns of noise before a feature that they have used up.
    const bool is_keen = start == Start::mrmr || start == Start::sharp_kernel_rfe;
    EXPECT_TRUE(std::ranges::includes(sorted_top(order, is_keen ? 10 : 2), Order{7, 30}))
        << name_of(start);
    EXPECT_EQ(sorted_top(order, order.size()), Table(data).all_features()) << name_of(start);
  }
}

TEST(Starts, TakeWhatComplementsTheRequiredFeaturesBeforeWhatRepeatsThem) {
  TableData data = testing::noise(400, 6, 2, 1);
  for (std::size_t row = 0; row < 400; ++row) {
    const auto cell = [&](std::size_t f) -> double& { return data.features[f].cells[row]; };
    data.labels[row] = 2 * cell(0) + cell(4) > 0 ? 1 : 0;
    cell(1) = cell(0) + 0.6 * cell(1);
  }
  EXPECT_EQ(order_of(Start::f_test, data, {0}).front(), 1U);
  for (const Start start : {Start::ridge, Start::mrmr, Start::kernel_rfe}) {
    EXPECT_EQ(order_of(start, data, {0}).front(), 4U) << name_of(start);
  }
}

TEST(Starts, PutNearCopiesLast) {
  TableData data = testing::noise(200, 6, 2, 1);
  testing::add_signal(data, 2, 3.0);
  for (std::size_t row = 0; row < 200; ++row) {
    data.features[5].cells[row] = data.features[2].cells[row] + 0.1 * data.features[5].cells[row];
  }
  for (const Start start : Pipeline().starts) {
    const Order order = order_of(start, data);
    EXPECT_EQ(sorted_top({order.front(), order.back()}, 2), (Order{2, 5})) << name_of(start);
  }
}

TEST(Starts, TheScanFindsRareCategoriesPairsAndBands) {
  TableData coded = testing::noise(600, 100, 2, 1);
  testing::label_by_code(coded, 300);
  EXPECT_EQ(order_of(Start::scan, coded).front(), 100U);

  TableData data = testing::noise(200, 500, 2, 2);
  testing::label_by_parity(data, {123, 456});
  EXPECT_EQ(sorted_top(order_of(Start::scan, data), 2), (Order{123, 456}));

  for (std::size_t row = 0; row < 200; ++row)
    data.labels[row] = std::abs(data.features[9].cells[row]) < 0.7 ? 1 : 0;
  EXPECT_EQ(order_of(Start::scan, data).front(), 9U);
}

TEST(Starts, TheKernelFindsATripleThatMattersOnlyTogether) {
  TableData data = testing::noise(600, 8, 2, 3);
  testing::label_by_parity(data, {2, 5, 7});
  EXPECT_EQ(sorted_top(order_of(Start::sharp_kernel_rfe, data), 3), (Order{2, 5, 7}));
}

// The explained sum of squares of a ridge regression on standardised columns, by Gauss's
// elimination.
double ridge_fit(const Columns& columns, const Order& chosen) {
  const std::size_t count = chosen.size();
  std::vector<float> label(columns.target.labels().begin(), columns.target.labels().end());
  const auto norm = [&](std::size_t i) {
    return std::sqrt(dot(columns[chosen[i]], columns[chosen[i]]));
  };
  std::vector<std::vector<double>> rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      rows[i].push_back(dot(columns[chosen[i]], columns[chosen[j]]) / norm(i) / norm(j) +
                        (i == j ? 0.5 : 0));
    }
    rows[i].push_back(dot(columns[chosen[i]], label) / norm(i));
  }
  double fit = 0;
  for (std::size_t i = 0; i < count; ++i) {
    fit += rows[i][count] * rows[i][count] / rows[i][i];
    for (std::size_t below = i + 1; below < count; ++below) {
      const double factor = rows[below][i] / rows[i][i];
      for (std::size_t j = i; j <= count; ++j) rows[below][j] -= factor * rows[i][j];
    }
  }
  return fit;
}

TEST(Orders, TheRidgeTakesWhatRefittingFromScratchWouldTake) {
  const View view = testing::whole(testing::noise(30, 12, 2, 4));
  const Columns columns(view, view.table.all_features(), Scaling::minmax);
  Order taken;
  Order left = view.table.all_features();
  while (!left.empty()) {
    const auto best = std::ranges::max_element(
        left, {}, [&](std::uint32_t c) { return ridge_fit(columns, followed_by(taken, {c})); });
    taken.push_back(*best);
    left.erase(best);
  }
  EXPECT_EQ(ridge_order(columns, 12, {}), taken);
}

TEST(Starts, GiveOneOrderOnEveryInstructionSetWithFma) {
  TableData data = testing::noise(170, 260, 5, 1);
  testing::add_signal(data, 3, 0.5);
  for (const Start start : Pipeline().starts) {
    const Order widest = order_of(start, data);
    // Of x86's sets this leaves AVX2 and those below it, and of other processors' all.
    hwy::DisableTargets(HWY_AVX2 - 1);
    const Order narrower = order_of(start, data);
    hwy::DisableTargets(0);
    EXPECT_EQ(widest, narrower) << name_of(start);
  }
}

}  // namespace
}  // namespace swarmsift
