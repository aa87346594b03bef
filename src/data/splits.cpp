#include "data/splits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/numbers.hpp"
#include "data/copies.hpp"
#include "data/target.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

/// Positions in a sample's list of rows.
using Members = std::vector<std::uint32_t>;

std::vector<Members> shuffled_strata(const View& sample, Random& random) {
  const Target strata = Target(sample).strata();
  std::vector<Members> classes(strata.class_count());
  for (std::uint32_t i = 0; i < sample.rows.size(); ++i) {
    classes[strata.labels()[i]].push_back(i);
  }
  for (Members& members : classes) random.shuffle(members);
  return classes;
}

/// The members that have each key, in order of key, if they are at least `least`.
std::vector<Members> members_by_key(const std::vector<std::uint32_t>& keys, std::size_t least) {
  std::vector<std::uint32_t> sizes(std::size_t{1} + std::ranges::max(keys));
  for (const std::uint32_t key : keys) ++sizes[key];
  std::vector<Members> sets;
  std::vector<std::uint32_t> set_of(sizes.size());
  for (std::size_t key = 0; key < sizes.size(); ++key) {
    set_of[key] = static_cast<std::uint32_t>(sets.size());
    if (sizes[key] >= least) sets.emplace_back();
  }
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    if (sizes[keys[i]] >= least) sets[set_of[keys[i]]].push_back(i);
  }
  return sets;
}

std::vector<std::uint32_t> values_in(const View& sample, const std::string& name) {
  const Column& column = sample.table.set_aside(name);
  std::vector<std::uint32_t> values;
  values.reserve(sample.rows.size());
  for (const std::uint32_t row : sample.rows) {
    values.push_back(static_cast<std::uint32_t>(column.cells[row]));
  }
  return values;
}

bool are_all_equal(const std::vector<std::uint32_t>& keys) {
  return std::ranges::adjacent_find(keys, std::not_equal_to<>()) == keys.end();
}

// `keys` are the column's values, after the copies among the rows have been put together.
void check_splits_rows(const View& sample, const std::string& name,
                       const std::vector<std::uint32_t>& keys) {
  if (!are_all_equal(keys)) return;
  if (!are_all_equal(values_in(sample, name))) {
    throw InputError(fmt::format(
        "copies of rows join all the values of column '{}', so it cannot split them. Remove the "
        "copies.",
        name));
  }
  throw InputError(fmt::format(
      "column '{}' has one value in the rows to be split, so it cannot split them. It needs at "
      "least two, and three for a held-out estimate.",
      name));
}

std::vector<Members> groups_of(const View& sample, const std::string& group) {
  const std::vector<std::uint32_t> units = units_of(sample, group);
  check_splits_rows(sample, group, units);
  return members_by_key(units, 1);
}

/// Numbers the folds that have rows from 0, in their order.
Folds without_gaps(Folds folds) {
  std::uint32_t fold = 0;
  for (const Members& members : members_by_key(folds, 1)) {
    for (const std::uint32_t member : members) folds[member] = fold;
    ++fold;
  }
  return folds;
}

constexpr std::uint32_t undealt = UINT32_MAX;

// Deals whole groups, large ones first, each to the part where it adds least to
// Σ count² / (share · class size), which is lowest when every class is spread as `shares` says.
// Rows in no group keep the part that they have in `folds`.
Folds deal_groups(const View& sample, std::vector<Members> groups,
                  const std::vector<double>& shares, Folds folds, Random& random) {
  random.shuffle(groups);
  std::stable_sort(groups.begin(), groups.end(), [](const Members& a, const Members& b) {
    return std::bit_width(a.size()) > std::bit_width(b.size());
  });
  const Target strata = Target(sample).strata();
  const Labels& labels = strata.labels();
  const std::vector<std::size_t>& stratum_sizes = strata.class_counts();
  std::vector<std::vector<double>> held(shares.size(), std::vector<double>(stratum_sizes.size()));
  std::vector<std::size_t> sizes(shares.size());
  for (const Members& members : groups) {
    for (const std::uint32_t member : members) folds[member] = undealt;
  }
  for (std::size_t i = 0; i < folds.size(); ++i) {
    if (folds[i] == undealt) continue;
    ++held[folds[i]][labels[i]];
    ++sizes[folds[i]];
  }
  for (std::size_t g = 0; g < groups.size(); ++g) {
    std::map<std::uint32_t, double> counts;
    for (const std::uint32_t member : groups[g]) ++counts[labels[member]];
    const bool must_fill =
        std::cmp_greater_equal(std::count(sizes.begin(), sizes.end(), 0U), groups.size() - g);
    std::vector<std::tuple<bool, double, std::size_t>> costs;
    for (std::size_t part = 0; part < shares.size(); ++part) {
      double added = 0;
      for (const auto& [label, count] : counts) {
        added +=
            count * (2 * held[part][label] + count) / static_cast<double>(stratum_sizes[label]);
      }
      costs.emplace_back(must_fill && sizes[part] > 0, added / shares[part], sizes[part]);
    }
    const auto part = std::min_element(costs.begin(), costs.end()) - costs.begin();
    for (const auto& [label, count] : counts) held[part][label] += count;
    sizes[part] += groups[g].size();
    for (const std::uint32_t member : groups[g]) folds[member] = static_cast<std::uint32_t>(part);
  }
  return folds;
}

// Only the copies are dealt again, so that a few of them change a split but little.
Folds with_copies_together(const View& sample, const std::vector<double>& shares, Folds folds,
                           Random& random) {
  return deal_groups(sample, members_by_key(units_of(sample, ""), 2), shares, std::move(folds),
                     random);
}

}  // namespace

std::vector<std::uint32_t> units_of(const View& sample, const std::string& group) {
  const Rows& originals = originals_of(sample.table);
  std::vector<std::uint32_t> units;
  if (group.empty()) {
    units.reserve(sample.rows.size());
    for (const std::uint32_t row : sample.rows) units.push_back(originals[row]);
    return units;
  }
  // Union-find over the groups, with the halving of paths.
  std::vector<std::uint32_t> parents =
      positions_below(sample.table.set_aside(group).categories.size());
  const auto root_of = [&](std::uint32_t unit) {
    while (parents[unit] != unit) unit = parents[unit] = parents[parents[unit]];
    return unit;
  };
  units = values_in(sample, group);
  std::vector<std::uint32_t> unit_of_original(originals.size(), undealt);
  for (std::size_t i = 0; i < units.size(); ++i) {
    std::uint32_t& known = unit_of_original[originals[sample.rows[i]]];
    if (known == undealt) known = units[i];
    const std::uint32_t root = root_of(known);
    parents[root_of(units[i])] = root;
  }
  std::ranges::transform(units, units.begin(), root_of);
  return units;
}

Folds stratified_folds(const View& sample, std::size_t count, const std::string& group,
                       Random& random) {
  Folds folds(sample.rows.size());
  if (are_all_equal(units_of(sample, ""))) {
    throw InputError(
        "cross-validation needs at least two training rows that differ. Give more rows.");
  }
  if (!group.empty()) {
    std::vector<Members> groups = groups_of(sample, group);
    const std::vector<double> shares(std::min(count, groups.size()), 1.0);
    return deal_groups(sample, std::move(groups), shares, std::move(folds), random);
  }
  std::size_t dealt = 0;
  for (const Members& members : shuffled_strata(sample, random)) {
    for (const std::uint32_t member : members) {
      folds[member] = static_cast<std::uint32_t>(dealt++ % count);
    }
  }
  const std::vector<double> shares(std::min(count, dealt), 1.0);
  return without_gaps(with_copies_together(sample, shares, std::move(folds), random));
}

Folds folds_from_column(const View& sample, const std::string& column, const std::string& group) {
  Folds folds = values_in(sample, column);
  check_splits_rows(sample, column, folds);
  if (!group.empty()) {
    const std::vector<std::uint32_t> groups = values_in(sample, group);
    for (const Members& members : members_by_key(groups, 2)) {
      const auto elsewhere = [&](std::uint32_t i) { return folds[i] != folds[members[0]]; };
      if (std::none_of(members.begin(), members.end(), elsewhere)) continue;
      throw InputError(fmt::format(
          "column '{}' puts the rows of {} '{}' in different folds. Give each group one fold.",
          column, group, sample.table.set_aside(group).categories[groups[members[0]]]));
    }
  }
  // Each takes the fold of one of its rows, in turn, since a column that numbers the rows in blocks
  // may have all the originals in its first folds.
  std::size_t turn = 0;
  for (const Members& members : members_by_key(units_of(sample, group), 2)) {
    const std::uint32_t fold = folds[members[turn++ % members.size()]];
    for (const std::uint32_t member : members) folds[member] = fold;
  }
  check_splits_rows(sample, column, folds);
  return without_gaps(std::move(folds));
}

Rows tested_rows(std::span<const std::uint32_t> folds) {
  Rows tested = positions_below(folds.size());
  std::erase_if(tested, [&](std::uint32_t row) { return !is_tested(folds[row]); });
  return tested;
}

std::size_t fold_count(std::span<const std::uint32_t> folds) {
  std::size_t count = 0;
  for (const std::uint32_t fold : folds) {
    if (is_tested(fold)) count = std::max<std::size_t>(count, fold + 1);
  }
  return count;
}

Split split_at_fold(const View& sample, const Folds& folds, std::uint32_t fold) {
  Split split{.training = {sample.table}, .test = {sample.table}};
  for (std::size_t i = 0; i < folds.size(); ++i) {
    if (folds[i] == unused_row) continue;
    (folds[i] == fold ? split.test : split.training).rows.push_back(sample.rows[i]);
  }
  return split;
}

Split stratified_split(const View& sample, double test_fraction, const std::string& group,
                       Random& random) {
  const std::vector<double> shares{1 - test_fraction, test_fraction};
  Folds folds(sample.rows.size());
  if (!group.empty()) {
    return split_at_fold(
        sample, deal_groups(sample, groups_of(sample, group), shares, std::move(folds), random), 1);
  }
  double owed = 0.5;  // Each class's rounding error passes to the next, so the total is right.
  for (const Members& members : shuffled_strata(sample, random)) {
    owed += test_fraction * static_cast<double>(members.size());
    for (std::size_t i = 1; i < members.size() && owed >= 1; ++i, --owed) folds[members[i]] = 1;
  }
  Split split =
      split_at_fold(sample, with_copies_together(sample, shares, std::move(folds), random), 1);
  if (split.test.rows.empty()) {
    throw InputError(fmt::format("a test fraction of {} holds out none of the {} rows. Raise it.",
                                 test_fraction, sample.rows.size()));
  }
  return split;
}

View stratified_sample(const View& sample, std::size_t count, std::size_t least_per_class,
                       Random& random) {
  if (sample.rows.size() <= count) return sample;
  const double share = static_cast<double>(count) / static_cast<double>(sample.rows.size());
  Folds folds(sample.rows.size());
  for (const Members& members : shuffled_strata(sample, random)) {
    const auto fair =
        static_cast<std::size_t>(std::lround(share * static_cast<double>(members.size())));
    const std::size_t taken = std::min(std::max(fair, least_per_class), members.size());
    for (std::size_t i = 0; i < taken; ++i) folds[members[i]] = 1;
  }
  return split_at_fold(sample, folds, 1).test;
}

}  // namespace swarmsift
