#include <gtest/gtest.h>

#include <numeric>

#include "estimators/svm/examples.hpp"
#include "estimators/svm/inverse.hpp"
#include "estimators/svm/pair_solver.hpp"
#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {
namespace {

template <class T>
Points<T> random_points(std::size_t count, std::size_t columns, Random& random) {
  Points<T> points;
  points.reshape(count, columns);
  for (std::size_t column = 0; column < columns; ++column) {
    std::generate_n(points.column(column), count, [&] { return static_cast<T>(random.normal()); });
  }
  return points;
}

template <class T>
double plain_kernel(const Points<T>& points, Kernel kernel, std::size_t left, std::size_t right) {
  double sum = 0.0;
  for (std::size_t column = 0; column < points.columns(); ++column) {
    const double x = points.column(column)[left];
    const double z = points.column(column)[right];
    sum += kernel == Kernel::rbf ? (x - z) * (x - z) : x * z;
  }
  return kernel == Kernel::rbf ? std::exp2(-sum) : sum;
}

template <class T>
void expect_plain_kernel_values(Kernel kernel, double tolerance) {
  Random random(1);
  const Points<T> points = random_points<T>(85, 3, random);
  std::vector<LaneVector<T>> rows(7, LaneVector<T>(padded(85)));
  std::vector<const T*> queries;
  std::vector<T*> out;
  for (LaneVector<T>& row : rows) {
    queries.push_back(points.column(0) + out.size());
    out.push_back(row.data());
  }
  kernel_rows(points, kernel, queries, points.stride(), out.data());
  for (std::size_t query = 0; query < rows.size(); ++query) {
    for (std::size_t point = 0; point < points.count(); ++point) {
      EXPECT_NEAR(rows[query][point], plain_kernel(points, kernel, query, point), tolerance);
    }
  }
}

TEST(KernelRows, MatchThePlainFormulas) {
  expect_plain_kernel_values<float>(Kernel::rbf, 2e-7);
  expect_plain_kernel_values<float>(Kernel::linear, 2e-6);
  expect_plain_kernel_values<double>(Kernel::rbf, 1e-15);
  expect_plain_kernel_values<double>(Kernel::linear, 1e-14);
}

TEST(Inverse, StaysTheInverseAsRowsComeAndGo) {
  Random random(2);
  const Points<double> points = random_points<double>(200, 6, random);
  Inverse inverse;
  LaneVector<double> product(padded(points.count()));
  std::vector<std::size_t> members;
  const auto column_of = [&](std::size_t point) {
    LaneVector<double> column(padded(points.count()), 0.0);
    for (std::size_t slot = 0; slot < members.size(); ++slot) {
      column[slot] = plain_kernel(points, Kernel::rbf, members[slot], point);
    }
    return column;
  };
  for (std::size_t point = 0; point < points.count(); ++point) {
    inverse.append(column_of(point).data(), 1.0, 0.0);
    members.push_back(point);
    if (!random.chance(0.4)) continue;
    const std::size_t slot = random.below(members.size());
    inverse.remove(slot, product.data());
    members[slot] = members.back();
    members.pop_back();
  }
  ASSERT_EQ(inverse.size(), members.size());

  for (std::size_t slot = 0; slot < members.size(); ++slot) {
    inverse.multiply(column_of(members[slot]).data(), product.data());
    for (std::size_t other = 0; other < members.size(); ++other) {
      ASSERT_NEAR(product[other], other == slot ? 1.0 : 0.0, 1e-10);
    }
  }
}

TEST(PairSolver, AFoldMeetsTheOptimalityConditionsOfItsOwnRows) {
  for (const double cost : {0.1, 10.0, 300.0}) {
    Random random(3);
    Points<float> points = random_points<float>(500, 2, random);
    for (std::size_t row = 0; row < 200; ++row) points.column(0)[row] += 2.0F;
    std::vector<PairSolver::Part> held_out;
    for (std::uint32_t point = 170; point < 230; ++point) held_out.push_back({point});
    // Of every third point's three copies, only one is held out.
    std::vector<double> copies(points.count(), 1);
    for (std::size_t row = 0; row < copies.size(); row += 3) copies[row] = 3;
    PairSolver solver;
    solver.load({&points, copies, Kernel::rbf, 200, cost, cost}, {});
    solver.solve();
    solver.solve_without(held_out);

    const std::span<const std::uint32_t> supports = solver.support_vectors();
    const double slack = svm_tolerance + 1e-5 * cost;
    double total = 0.0;
    for (std::size_t row = 0; row < points.count(); ++row) {
      double decision = solver.bias();
      for (const std::uint32_t support : supports) {
        decision += solver.weight(support) * plain_kernel(points, Kernel::rbf, support, row);
      }
      ASSERT_NEAR(solver.decision(row), decision, slack);
      total += solver.weight(row);
      const double sign = row < 200 ? 1.0 : -1.0;
      const double alpha = sign * solver.weight(row);
      const double bound = cost * (copies[row] - (row < 170 || row >= 230 ? 0 : 1));
      ASSERT_TRUE(alpha >= 0.0 && alpha <= bound);
      ASSERT_TRUE(alpha == bound || sign * decision > 1.0 - slack) << row;
      ASSERT_TRUE(alpha == 0.0 || sign * decision < 1.0 + slack) << row;
    }
    EXPECT_NEAR(total, 0.0, 1e-7 * cost);
  }
}

}  // namespace
}  // namespace swarmsift
