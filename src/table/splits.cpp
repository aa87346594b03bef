#include "table/splits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

/// Positions in a sample's list of rows.
using Members = std::vector<std::uint32_t>;

std::vector<Members> shuffled_classes(const Sample& sample, Random& random) {
  std::vector<Members> classes(sample.table.classes().size());
  for (std::uint32_t i = 0; i < sample.rows.size(); ++i) {
    classes[sample.table.labels()[sample.rows[i]]].push_back(i);
  }
  for (Members& members : classes) random.shuffle(members);
  return classes;
}

std::vector<Members> members_by_value(const Sample& sample, const std::string& name) {
  const Column& column = sample.table.set_aside(name);
  std::vector<Members> groups(column.categories.size());
  for (std::uint32_t i = 0; i < sample.rows.size(); ++i) {
    groups[static_cast<std::size_t>(column.cells[sample.rows[i]])].push_back(i);
  }
  std::erase_if(groups, [](const Members& members) { return members.empty(); });
  if (groups.size() < 2) {
    throw InputError(fmt::format(
        "column '{}' has one value in the rows to be split, so it cannot split them. It needs at "
        "least two, and three for a held-out estimate.",
        name));
  }
  return groups;
}

// Deals whole groups, large ones first, each to the part where it adds least to
// Σ count² / (share · class size), which is lowest when every class is spread as `shares` says.
Folds deal_groups(const Sample& sample, std::vector<Members> groups,
                  const std::vector<double>& shares, Random& random) {
  random.shuffle(groups);
  std::stable_sort(groups.begin(), groups.end(), [](const Members& a, const Members& b) {
    return std::bit_width(a.size()) > std::bit_width(b.size());
  });
  const Labels labels = sample.labels();
  const std::vector<std::size_t> class_sizes = sample.class_counts();
  std::vector<std::vector<double>> held(shares.size(), std::vector<double>(class_sizes.size()));
  std::vector<std::size_t> sizes(shares.size());
  Folds folds(sample.rows.size());
  for (std::size_t g = 0; g < groups.size(); ++g) {
    std::map<std::uint32_t, double> counts;
    for (const std::uint32_t member : groups[g]) ++counts[labels[member]];
    const bool must_fill =
        std::cmp_greater_equal(std::count(sizes.begin(), sizes.end(), 0U), groups.size() - g);
    std::vector<std::tuple<bool, double, std::size_t>> costs;
    for (std::size_t part = 0; part < shares.size(); ++part) {
      double added = 0;
      for (const auto& [label, count] : counts) {
        added += count * (2 * held[part][label] + count) / static_cast<double>(class_sizes[label]);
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

}  // namespace

Folds stratified_folds(const Sample& sample, std::size_t count, const std::string& group,
                       Random& random) {
  if (sample.rows.size() < 2) {
    throw InputError("cross-validation needs at least two training rows. Give more rows.");
  }
  if (!group.empty()) {
    std::vector<Members> groups = members_by_value(sample, group);
    const std::vector<double> shares(std::min(count, groups.size()), 1.0);
    return deal_groups(sample, std::move(groups), shares, random);
  }
  Folds folds(sample.rows.size());
  std::size_t dealt = 0;
  for (const Members& members : shuffled_classes(sample, random)) {
    for (const std::uint32_t member : members) {
      folds[member] = static_cast<std::uint32_t>(dealt++ % count);
    }
  }
  return folds;
}

Folds folds_from_column(const Sample& sample, const std::string& column, const std::string& group) {
  Folds folds(sample.rows.size());
  std::uint32_t fold = 0;
  for (const Members& members : members_by_value(sample, column)) {
    for (const std::uint32_t member : members) folds[member] = fold;
    ++fold;
  }
  if (group.empty()) return folds;
  for (const Members& members : members_by_value(sample, group)) {
    const auto elsewhere = [&](std::uint32_t member) { return folds[member] != folds[members[0]]; };
    if (std::any_of(members.begin(), members.end(), elsewhere)) {
      const Column& groups = sample.table.set_aside(group);
      const auto value = static_cast<std::size_t>(groups.cells[sample.rows[members[0]]]);
      throw InputError(fmt::format(
          "column '{}' puts the rows of {} '{}' in different folds. Give each group one fold.",
          column, group, groups.categories[value]));
    }
  }
  return folds;
}

std::size_t fold_count(const Folds& folds) {
  return std::size_t{1} + *std::max_element(folds.begin(), folds.end());
}

Split split_at_fold(const Sample& sample, const Folds& folds, std::uint32_t fold) {
  Split split{.training = {sample.table}, .test = {sample.table}};
  for (std::size_t i = 0; i < folds.size(); ++i) {
    (folds[i] == fold ? split.test : split.training).rows.push_back(sample.rows[i]);
  }
  return split;
}

Split stratified_split(const Sample& sample, double test_fraction, const std::string& group,
                       Random& random) {
  if (!group.empty()) {
    const std::vector<double> shares{1 - test_fraction, test_fraction};
    return split_at_fold(sample,
                         deal_groups(sample, members_by_value(sample, group), shares, random), 1);
  }
  Folds folds(sample.rows.size());
  double owed = 0.5;  // Each class's rounding error passes to the next, so the total is right.
  for (const Members& members : shuffled_classes(sample, random)) {
    owed += test_fraction * static_cast<double>(members.size());
    for (std::size_t i = 1; i < members.size() && owed >= 1; ++i, --owed) folds[members[i]] = 1;
  }
  Split split = split_at_fold(sample, folds, 1);
  if (split.test.rows.empty()) {
    throw InputError(fmt::format("a test fraction of {} holds out none of the {} rows. Raise it.",
                                 test_fraction, sample.rows.size()));
  }
  return split;
}

Sample stratified_sample(const Sample& sample, std::size_t count, std::size_t least_per_class,
                         Random& random) {
  if (sample.rows.size() <= count) return sample;
  const double share = static_cast<double>(count) / static_cast<double>(sample.rows.size());
  Folds folds(sample.rows.size());
  for (const Members& members : shuffled_classes(sample, random)) {
    const auto fair =
        static_cast<std::size_t>(std::lround(share * static_cast<double>(members.size())));
    const std::size_t taken = std::min(std::max(fair, least_per_class), members.size());
    for (std::size_t i = 0; i < taken; ++i) folds[members[i]] = 1;
  }
  return split_at_fold(sample, folds, 1).test;
}

}  // namespace swarmsift
