#include "jobs/fuzzy/grid.hpp"

#include <gtest/gtest.h>

#include <map>

#include "jobs/fuzzy/finish.hpp"
#include "jobs/fuzzy/inference.hpp"
#include "jobs/fuzzy/tasks.hpp"
#include "support/tables.hpp"

namespace swarmsift::fuzzy {
namespace {

Evidence even_evidence(const TableData& data) {
  Evidence evidence{testing::whole(data), std::vector(data.classes.size(), 1.0)};
  for (const std::uint32_t feature : evidence.sample.table.all_features()) {
    evidence.inputs.push_back(discretise(evidence.sample, feature, Spacing::even));
  }
  return evidence;
}

/// "low" is 1, 5/6, 2/3, 1/3 and 0 for these rows.
Evidence five_rows() {
  return even_evidence({.features = {{.name = "x", .cells = {0, 1, 2, 4, 6}}},
                        .classes = {"a", "b", "c"},
                        .labels = {0, 0, 1, 2, 2}});
}

TEST(Certainty, FollowsIshibuchiInAGridWorkedByHand) {
  const Evidence evidence = five_rows();
  const CodedRows rows(evidence);
  const CellGrid grid(rows, {{0, {0, 6}}}, 1.0, {});
  const FuzzyModel model = finish({.rules = grid.rules(SIZE_MAX)}, evidence, 1.0).model;
  EXPECT_EQ(rule_texts(model),
            (std::vector<std::string>{"if x is low then a", "if x is high then c", "otherwise a"}));
  // Low: β = 11/6, 4/6, 2/6, so (11 − 6/2)/17. High: β = 1/6, 2/6, 10/6, so (10 − 3/2)/13.
  EXPECT_EQ(model.rules.at(0).certainty, 0.471);
  EXPECT_EQ(model.rules.at(1).certainty, 0.654);
  EXPECT_EQ(grid.correct(), 4);
}

TEST(GridFitness, ChargesForFeaturesAndRules) {
  GridProblem problem{.evidence = five_rows(), .feature_weight = 1, .rule_weight = 0.25};
  problem.prepare();
  EXPECT_EQ(problem.evaluate({1, 1, 0, 0, 0, 0, 0, 1}, {}), 4 - 1 - 2 * 0.25);
}

TEST(Overlap, NarrowsARampAroundItsMiddle) {
  const Evidence evidence = five_rows();
  const CodedRows rows(evidence);
  const Draft draft{.rules = CellGrid(rows, {{0, {0, 6}}}, 0.5, {}).rules(SIZE_MAX)};
  const Ramp ramp = finish(draft, evidence, 0.5).model.partitions.at(0).ramps.at(0);
  EXPECT_EQ(ramp.from, 1.5);
  EXPECT_EQ(ramp.to, 4.5);
}

using Cell = std::vector<std::size_t>;

double term_membership(const Discretisation& input, const Axis& axis, std::size_t term,
                       double value) {
  const auto rise = [&](std::size_t upper) {
    const double low = input.cut_points[axis.peaks[upper - 1]];
    const double gap = input.cut_points[axis.peaks[upper]] - low;
    return std::clamp((value - low - 0.2 * gap) / (0.6 * gap), 0.0, 1.0);
  };
  return (term == 0 ? 1 : rise(term)) - (term + 1 == axis.peaks.size() ? 0 : rise(term + 1));
}

/// The rules and the correct rows of a grid with overlap 0.6, from each row in each occupied cell.
std::pair<std::size_t, double> by_brute_force(const Evidence& evidence, const Layout& layout) {
  const Table& table = evidence.sample.table;
  const auto membership = [&](std::size_t row, const Axis& axis, std::size_t term) {
    return term_membership(evidence.inputs[axis.input], axis, term,
                           table.features()[axis.input].cells[row]);
  };
  std::map<Cell, std::vector<double>> cells;
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    Cell home;
    for (const Axis& axis : layout) {
      for (home.push_back(0); membership(row, axis, home.back()) < 0.5;) ++home.back();
    }
    cells[home].assign(table.row_count(), 1.0);
  }
  std::vector<std::pair<double, bool>> winners(table.row_count());
  for (auto& [cell, memberships] : cells) {
    std::vector<double> betas(3);
    for (std::size_t row = 0; row < memberships.size(); ++row) {
      for (std::size_t a = 0; a < cell.size(); ++a)
        memberships[row] *= membership(row, layout[a], cell[a]);
      betas[table.labels()[row]] += memberships[row];
    }
    const auto leader = std::max_element(betas.begin(), betas.end());
    const double total = betas[0] + betas[1] + betas[2];
    const double certainty = (*leader - (total - *leader) / 2) / total;
    for (std::size_t row = 0; row < memberships.size(); ++row) {
      winners[row] = std::max(winners[row], {certainty * memberships[row],
                                             table.labels()[row] == leader - betas.begin()});
    }
  }
  return {cells.size(),
          std::count_if(winners.begin(), winners.end(), [](auto winner) { return winner.second; })};
}

TEST(CellGrid, AgreesWithBruteForceOnRandomGrids) {
  const GridCode code{.most_features = 5, .most_terms = most_fuzzy_terms};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    TableData data = testing::noise(90, 5, 3, seed);
    testing::add_signal(data, 0, 1.0);
    const Evidence evidence = even_evidence(data);
    Random random(seed);
    Bits bits;
    for (const double chance : code.start(5)) bits.push_back(random.chance(chance) ? 1 : 0);
    const Layout layout = code.decode(bits, evidence.inputs);
    const CodedRows rows(evidence);
    const CellGrid grid(rows, layout, 0.6, {});
    EXPECT_EQ(std::pair(grid.rule_count(), grid.correct()), by_brute_force(evidence, layout))
        << seed;
  }
}

TEST(CellGrid, HoldsOnlyTheOccupiedCellsOfAHugeGrid) {
  const Evidence evidence = even_evidence(testing::noise(200, 40, 2, 1));
  const GridCode code{.most_features = 40, .most_terms = most_fuzzy_terms};
  const CodedRows rows(evidence);
  const CellGrid grid(rows, code.decode(Bits(40 * 8, 1), evidence.inputs), 0.5, {});
  EXPECT_EQ(grid.rule_count(), 200U);
  EXPECT_EQ(grid.correct(), 200);
}

TEST(GridCode, MakesAGridWithinItsCapsOfEveryString) {
  const Evidence evidence = even_evidence(testing::noise(50, 3, 2, 1));
  const GridCode code{.most_features = 2, .most_terms = 3};
  EXPECT_EQ(code.decode(Bits(24, 0), evidence.inputs), (Layout{{0, {0, 6}}}));
  EXPECT_EQ(code.decode(Bits(24, 1), evidence.inputs), (Layout{{0, {0, 3, 6}}, {1, {0, 3, 6}}}));
  Bits bits(24, 0);
  bits[16] = bits[18] = bits[21] = 1;
  EXPECT_EQ(code.decode(bits, evidence.inputs), (Layout{{2, {1, 4}}}));
}

TEST(Discretisation, RoundsToTheFewestDigits) {
  EXPECT_EQ(round_within(1234.567, 40), 1200);
  EXPECT_EQ(round_within(-0.012345, 0.0001), -0.0123);
  EXPECT_EQ(round_within(0.003, 0.01), 0);
  EXPECT_EQ(round_within(0.1 + 0.2, 0), 0.1 + 0.2);
}

TEST(Discretisation, PutsEachValueAtItsNearestCutPoint) {
  for (const std::size_t rows : {2, 5, 32, 33, 500}) {
    const View sample = testing::whole(testing::noise(rows, 1, 2, rows));
    const Discretisation input = discretise(sample, 0, Spacing::quantiles);
    EXPECT_LE(input.cut_points.size(), most_bins);
    EXPECT_GE(input.cut_points.size(), std::min<std::size_t>(rows, 28));
    EXPECT_EQ(std::ranges::adjacent_find(input.cut_points, std::greater_equal<>()),
              input.cut_points.end());
    for (const double value : sample.table.features()[0].cells) {
      const auto distance = [&](double cut_point) { return std::abs(cut_point - value); };
      EXPECT_EQ(input.cut_points[input.bin(value)],
                std::ranges::min(input.cut_points, {}, distance));
    }
  }
}

}  // namespace
}  // namespace swarmsift::fuzzy
