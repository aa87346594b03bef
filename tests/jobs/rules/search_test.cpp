#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>

#include "jobs/rules/examples.hpp"
#include "jobs/rules/refining.hpp"
#include "jobs/rules/rule_search.hpp"

namespace swarmsift::rules {
namespace {

bool meets(const Clause& clause, std::uint8_t bin) {
  if (bin == missing_bin) return clause.relation == Relation::missing;
  return (clause.relation == Relation::above && bin > clause.bin) ||
         (clause.relation == Relation::at_most && bin <= clause.bin) ||
         (clause.relation == Relation::is && bin == clause.bin) ||
         (clause.relation == Relation::is_not && bin != clause.bin);
}

/// Random bins of every layout of the index, and random sets of rows, to be counted row by row.
struct Puzzle {
  static constexpr std::size_t rows = 2 * Block::rows;

  std::vector<BinnedColumn> columns;
  Request request{RowSet::range(rows, 0, 0), RowSet::range(rows, 0, 0)};
  std::vector<int> wishes;

  Puzzle(std::uint64_t seed, const Heuristic& heuristic) {
    Random random(seed);
    for (const std::uint32_t bins : {1, 3, 8, 9, 37, 64, 100, 255}) {
      BinnedColumn& column = columns.emplace_back(
          BinnedColumn{.numeric = random.chance(0.6), .named_bins = bins, .bin_count = bins});
      for (std::size_t row = 0; row < rows; ++row) {
        column.bins.push_back(random.chance(0.1) ? missing_bin : random.below(bins));
      }
    }
    for (std::size_t row = 0; row < rows; ++row) {
      const bool is_easy = columns[4].bins[row] > 20 && columns[5].bins[row] < 50;
      wishes.push_back(random.chance(0.3) ? 0 : random.chance(is_easy ? 0.8 : 0.3) ? 1 : -1);
      if (wishes[row] == 0) continue;
      (wishes[row] > 0 ? request.positives : request.negatives) |=
          RowSet::range(rows, row, row + 1);
    }
    request.heuristic = heuristic;
    request.seed = seed;
  }

  bool covers(const Clauses& clauses, std::size_t row) const {
    return std::all_of(clauses.begin(), clauses.end(), [&](const Clause& clause) {
      return meets(clause, columns[clause.feature].bins[row]);
    });
  }

  double value(const Clauses& clauses) const {
    Counts counts;
    for (std::size_t row = 0; row < rows; ++row) {
      if (wishes[row] == 0 || !covers(clauses, row)) continue;
      ++(wishes[row] > 0 ? counts.positives : counts.negatives);
    }
    return request.heuristic.value(counts, clauses.size());
  }

  Clauses every_clause() const {
    Clauses all;
    for (std::uint32_t feature = 0; feature < columns.size(); ++feature) {
      all.push_back({feature, Relation::missing});
      const bool numeric = columns[feature].numeric;
      const auto end = static_cast<std::uint8_t>(columns[feature].bin_count - (numeric ? 1 : 0));
      for (std::uint8_t bin = 0; bin < end; ++bin) {
        all.push_back({feature, numeric ? Relation::above : Relation::is, bin});
        all.push_back({feature, numeric ? Relation::at_most : Relation::is_not, bin});
      }
    }
    return all;
  }

  double best_with_one_more(Clauses clauses) const {
    double best = -1e9;
    clauses.emplace_back();
    for (const Clause& clause : every_clause()) {
      clauses.back() = clause;
      best = std::max(best, value(clauses));
    }
    return best;
  }
};

TEST(RowSet, RanksAndVisitsItsMembersAcrossWordsAndBlocks) {
  const RowSet set = RowSet::range(1500, 60, 1030) - RowSet::range(1500, 64, 1020);
  std::vector<std::size_t> members;
  set.for_each([&](std::size_t row) { members.push_back(row); });
  ASSERT_EQ(members.size(), 14U);
  EXPECT_EQ(set.count(), 14U);
  for (std::size_t rank = 0; rank < 14; ++rank) {
    EXPECT_EQ(members[rank], rank < 4 ? 60 + rank : 1016 + rank);
    EXPECT_EQ(set.nth(rank), members[rank]);
  }
}

TEST(BinIndex, KeepsTheRowsThatMeetEachClause) {
  const Puzzle puzzle(1, {});
  const Indexed indexed(puzzle.columns);
  for (const Clause& clause : puzzle.every_clause()) {
    RowSet kept = RowSet::range(Puzzle::rows, 0, Puzzle::rows);
    indexed.apply(clause, kept);
    std::vector<bool> wrong(Puzzle::rows);
    kept.for_each([&](std::size_t row) { wrong[row] = true; });
    const std::vector<std::uint8_t>& bins = puzzle.columns[clause.feature].bins;
    for (std::size_t row = 0; row < Puzzle::rows; ++row)
      wrong[row] = wrong[row] != meets(clause, bins[row]);
    ASSERT_EQ(std::count(wrong.begin(), wrong.end(), true), 0) << clause.feature;
  }
}

TEST(Scanner, FindsTheClauseThatBruteForceDoesWithEveryInstructionSet) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Puzzle puzzle(seed,
                        seed % 2 == 0 ? Heuristic::gain(1) : Heuristic::precision(5, 0.4, 0.3));
    const double best = puzzle.best_with_one_more({});
    for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
      hwy::SetSupportedTargetsForTest(targets);
      const Indexed indexed(puzzle.columns);
      Scanner scanner(indexed);
      scanner.focus(RowSet::range(Puzzle::rows, 0, Puzzle::rows), puzzle.request.positives,
                    puzzle.request.negatives);
      double value = seed % 2 == 0 ? -100 : 0;
      const Clause clause = scanner.best_clause(puzzle.request.heuristic, 1, value).value();
      EXPECT_DOUBLE_EQ(value, best);
      EXPECT_DOUBLE_EQ(puzzle.value({clause}), best);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(FindRule, GivesARuleThatNoSingleChangeImproves) {
  for (const Optimizer optimizer : {Optimizer::qpso, Optimizer::pso, Optimizer::seoa}) {
    const Puzzle puzzle(static_cast<std::uint64_t>(optimizer), Heuristic::precision(30, 0.4, 1));
    const Found found =
        find_rule(Indexed(puzzle.columns), puzzle.request, {optimizer, 6, 24, 99}, {});
    const double value = puzzle.value(found.clauses);
    EXPECT_EQ(found.evaluations, 24U);
    EXPECT_LE(puzzle.best_with_one_more(found.clauses), value + 1e-6);
    for (const Clause& clause : found.clauses) {
      Clauses others = found.clauses;
      std::erase(others, clause);
      EXPECT_LT(puzzle.value(others), value);
      EXPECT_LE(puzzle.best_with_one_more(others), value + 1e-6);
    }
    found.covered.for_each(
        [&](std::size_t row) { EXPECT_TRUE(puzzle.covers(found.clauses, row)); });
  }
}

/// Rows 0 to 9 have class 0, and rows 10 to 29 class 1.
class ListByHand : public ::testing::Test {
 protected:
  static RowSet rows(std::size_t first, std::size_t last) { return RowSet::range(30, first, last); }

  TrainingSet set{.sources = Rows(30), .classes = {rows(0, 10), rows(10, 30)}};
  Draft draft{{{Clauses(2), 1, rows(10, 12)}, {Clauses(1), 0, rows(0, 13)}}, 1};
  Finder finder;
};

TEST_F(ListByHand, ARuleGainsOnlyWhatTheRestOfTheListWouldLose) {
  Walk walk(draft, set, set.all());
  EXPECT_EQ(walk.gain(draft.rules[0], 1), 2);
  EXPECT_EQ(walk.examples(1, 1).positives.count(), 3U);
  EXPECT_EQ(walk.examples(1, 1).negatives.count(), 10U);
  walk.pass(draft.rules[0]);
  EXPECT_EQ(walk.gain(draft.rules[1], 2), 10 - 1);
  EXPECT_EQ(draft.errors(set, set.all()), 1U);
}

TEST_F(ListByHand, ARuleStaysOnlyIfItPaysForItsConditions) {
  EXPECT_FALSE(Refiner(set, set.all(), 0.9, finder).prune(draft));
  EXPECT_TRUE(Refiner(set, set.all(), 1.1, finder).prune(draft));
  ASSERT_EQ(draft.rules.size(), 1U);
  EXPECT_EQ(draft.rules[0].label, 0U);
  EXPECT_EQ(draft.default_label, 1U);
}

}  // namespace
}  // namespace swarmsift::rules
