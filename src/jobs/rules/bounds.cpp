#include "jobs/rules/bounds.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/numbers.hpp"
#include "jobs/rules/matching.hpp"

namespace swarmsift::rules {
namespace {

// For the sake of a rounder number, a bound may pass one row in so many.
constexpr std::size_t rows_per_passed_row = 10'000;

/// One value near a bound.
struct Stop {
  double value = 0.0;
  /// The errors that the rule removes by covering the value's rows.
  int gain = 0;
};

// The place between two neighbouring values.
struct Gap {
  double low = 0.0;
  double high = 0.0;
  std::size_t rows_below = 0;
  int gain = 0;
};

std::vector<Gap> gaps_between(std::vector<Stop> stops, Relation relation) {
  boost::sort::pdqsort_branchless(stops.begin(), stops.end(),
                                  [](const Stop& a, const Stop& b) { return a.value < b.value; });
  std::vector<Gap> gaps;
  int gain = 0;
  for (std::size_t below = 1; below < stops.size(); ++below) {
    const Stop& passed = stops[below - 1];
    gain += relation == Relation::at_most ? passed.gain : -passed.gain;
    if (passed.value < stops[below].value) {
      gaps.push_back({passed.value, stops[below].value, below, gain});
    }
  }
  return gaps;
}

// The roundest number at the best gap, or at the nearest of the best to `edge`. Where the labels
// are mixed, it may give up a few rows of gain, which are mere chance there.
double best_bound(const std::vector<Gap>& gaps, double edge, std::size_t slack_rows,
                  int slack_gain) {
  const auto fitness = [&](const Gap& gap) {
    return std::pair(gap.gain, -std::abs(gap.low / 2 - edge / 2));
  };
  const auto best = std::max_element(gaps.begin(), gaps.end(), [&](const Gap& a, const Gap& b) {
    return fitness(a) < fitness(b);
  });
  const auto is_as_good = [&](const Gap& gap) {
    return gap.gain >= best->gain - slack_gain && gap.rows_below + slack_rows >= best->rows_below &&
           gap.rows_below <= best->rows_below + slack_rows;
  };
  const auto first = std::find_if_not(std::make_reverse_iterator(best), gaps.rend(), is_as_good);
  const auto end = std::find_if_not(best, gaps.end(), is_as_good);
  return roundest_between(first.base()->low, std::prev(end)->high);
}

// The exact positions in the first `count` bins.
RowSet in_first_bins(std::size_t count, const BinnedColumn& column, const TrainingSet& set) {
  RowSet rows{std::vector<Block>(set.exact.blocks.size())};
  if (count > 0) {
    mark_at_most(column.bins.data(), 0xFF, static_cast<std::uint8_t>(count - 1), rows.blocks);
  }
  return rows & set.exact;
}

Rows every_nth_row(const RowSet& positions, std::size_t step, const TrainingSet& set) {
  Rows rows;
  std::size_t skip = 0;
  positions.for_each([&](std::size_t position) {
    if (skip-- > 0) return;
    rows.push_back(set.sources[position]);
    skip = step - 1;
  });
  return rows;
}

// The rows at stake place the bound. The others only limit its rounding, so some of them will do.
double settle_bound(const Clause& clause, const std::vector<Condition>& others,
                    const Request& examples, const TrainingSet& set, const Table& table) {
  const BinnedColumn& column = set.columns[clause.feature];
  const RowSet up_to = in_first_bins(clause.bin + 1, column, set);
  const RowSet below = up_to - in_first_bins(clause.bin, column, set);
  const RowSet above = in_first_bins(clause.bin + 2, column, set) - up_to;
  const RowSet near = below | above;
  const Rows positives =
      rows_meeting(others, table, every_nth_row(near & examples.positives, 1, set));
  const Rows negatives =
      rows_meeting(others, table, every_nth_row(near & examples.negatives, 1, set));

  const double edge = column.values[clause.bin];
  const std::size_t slack = table.row_count() / rows_per_passed_row;
  std::vector<Stop> stops{{edge}};
  const auto add = [&](const Rows& rows, int gain) {
    const std::vector<double>& cells = table.features()[set.features[clause.feature]].cells;
    for (const std::uint32_t row : rows) stops.push_back({cells[row], gain});
  };
  add(positives, 1);
  add(negatives, -1);
  add(every_nth_row(below, slack + 1, set), 0);
  add(every_nth_row(above, slack + 1, set), 0);
  const auto chance = std::sqrt(std::min(positives.size(), negatives.size())) / 4;
  return best_bound(gaps_between(std::move(stops), clause.relation), edge, slack,
                    static_cast<int>(chance));
}

Rule settle_rule(DraftRule draft, const Request& examples, const TrainingSet& set,
                 const Table& table) {
  std::sort(draft.clauses.begin(), draft.clauses.end());
  Rule rule{.label = draft.label};
  for (const auto& [feature, relation, bin] : draft.clauses) {
    const double value = relation == Relation::missing ? 0.0 : set.columns[feature].values[bin];
    rule.conditions.push_back({set.features[feature], relation, value});
  }
  for (std::size_t slot = 0; slot < draft.clauses.size(); ++slot) {
    const Clause& clause = draft.clauses[slot];
    if (clause.relation != Relation::above && clause.relation != Relation::at_most) continue;
    std::vector<Condition> others = rule.conditions;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(slot));
    rule.conditions[slot].value = settle_bound(clause, others, examples, set, table);
  }
  return rule;
}

}  // namespace

double roundest_between(double low, double high) {
  if (low <= 0 && high > 0) return 0.0;
  for (int digits = 1; digits < std::numeric_limits<double>::max_digits10; ++digits) {
    // If any number with so few digits fits, the nearest to the middle or to the low end does.
    for (const double start : {std::midpoint(low, high), low}) {
      const double rounded = with_digits(start, digits);
      if (low <= rounded && rounded < high) return rounded;
    }
  }
  return low;
}

std::vector<Rule> settle_bounds(const Draft& draft, const TrainingSet& set, const Table& table) {
  std::vector<Rule> rules;
  Walk walk(draft, set, set.exact);
  for (const DraftRule& rule : draft.rules) {
    rules.push_back(settle_rule(rule, walk.examples(rule.label, rules.size() + 1), set, table));
    walk.pass(rule);
  }
  return rules;
}

}  // namespace swarmsift::rules
