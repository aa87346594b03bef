#pragma once

#include <cstddef>
#include <vector>

#include "jobs/rules/binning.hpp"
#include "jobs/rules/row_set.hpp"
#include "swarmsift/random.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift::rules {

/// The rows that a list is learnt from, binned and in order of class. Each class's rows are
/// followed by noisy copies of them, so that a rule must fit their neighbourhood too.
struct TrainingSet {
  /// The table's row behind each position.
  Rows sources;
  /// Each has bins for whole blocks.
  std::vector<BinnedColumn> columns;
  /// The table's feature behind each column, ascending.
  std::vector<std::uint32_t> features;
  /// The positions of each class, and those that hold no noise.
  std::vector<RowSet> classes;
  RowSet exact;
  /// The positions that covering looks at: all, or on a tall table a random share of each class.
  RowSet skimmed;
  /// The positions that stand for one row of the sample, on average: in all, and without noise.
  double weight = 1.0;
  double exact_weight = 1.0;

  RowSet all() const { return RowSet::range(sources.size(), 0, sources.size()); }
};

/// How often each of so many rows appears in the set, itself included.
std::size_t copies_for(std::size_t rows, std::size_t features);

/// A metric that weights the classes repeats the rows of rare ones.
TrainingSet make_training_set(const View& sample, Metric metric, Random& random);

}  // namespace swarmsift::rules
