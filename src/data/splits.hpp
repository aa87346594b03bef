#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "swarmsift/random.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

/// The fold of each row of a sample, from 0. No fold is empty.
using Folds = std::vector<std::uint32_t>;

struct Split {
  View training;
  View test;
};

// `group` is empty, or names a column that was set aside. Rows that agree in it stay together,
// and so do the copies of a row.

/// For each row of the sample, a number that it shares with the rows that it must stay with.
std::vector<std::uint32_t> units_of(const View& sample, const std::string& group);

/// Random folds with like class shares. There are fewer than `count` if rows or groups run out.
Folds stratified_folds(const View& sample, std::size_t count, const std::string& group,
                       Random& random);

/// One fold for each value of a column that was set aside. Copies that it parts go to one of their
/// folds.
Folds folds_from_column(const View& sample, const std::string& column, const std::string& group);

/// In place of a fold, for a row that is always trained on.
inline constexpr std::uint32_t no_fold = UINT32_MAX;

/// For one that is neither trained on nor tested.
inline constexpr std::uint32_t unused_row = no_fold - 1;

inline bool is_tested(std::uint32_t fold) { return fold < unused_row; }

/// So many rows to train on, and then so many in one fold.
inline Folds folds_for_new_rows(std::size_t known, std::size_t added) {
  Folds folds(known, no_fold);
  folds.resize(known + added, 0);
  return folds;
}

/// The positions of the rows that have a fold.
Rows tested_rows(std::span<const std::uint32_t> folds);

std::size_t fold_count(std::span<const std::uint32_t> folds);

/// Tests on one fold and trains on the others.
Split split_at_fold(const View& sample, const Folds& folds, std::uint32_t fold);

/// A random split with like class shares. A class of one row stays with the training rows.
Split stratified_split(const View& sample, double test_fraction, const std::string& group,
                       Random& random);

/// A sample to learn from keeps at least so many rows of each class.
inline constexpr std::size_t least_sampled_per_class = 20;

/// About `count` random rows with like class shares, but at least `least_per_class` of each class
/// that has so many. A sample that is no larger comes back whole.
View stratified_sample(const View& sample, std::size_t count, std::size_t least_per_class,
                       Random& random);

}  // namespace swarmsift
