#pragma once

#include <cstdint>
#include <vector>

#include "jobs/rules/binning.hpp"
#include "jobs/rules/row_set.hpp"
#include "swarmsift/rule_model.hpp"

namespace swarmsift::rules {

/// A condition on bins.
struct Clause {
  std::uint32_t feature = 0;
  Relation relation = Relation::missing;
  std::uint8_t bin = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparison.
  auto operator<=>(const Clause&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, feature, relation, bin);
  }
};

using Clauses = std::vector<Clause>;

/// One column's rows as sets, so that a condition is a few operations for each 512 rows. The bins
/// form up to eight groups. There is a set of the rows up to each group, and one of the rows up to
/// each place within a group: 17 sets tell 64 bins apart.
class BinIndex {
 public:
  explicit BinIndex(const BinnedColumn& column);

  /// The bins in a group: 1, or a multiple of `levels_at_once`.
  std::size_t group_size() const { return std::size_t{1} << shift_; }

  /// Keeps the rows that meet the clause.
  void apply(const Clause& clause, RowSet& rows) const;

  /// Fills `levels_at_once` counts, of the rows up to the end of each group.
  void count_groups(const PackedRows& positives, const PackedRows& negatives, Counts* out) const;
  /// Fills `group_size()` counts, of the rows in one group up to each of its bins.
  void count_bins(const PackedRows& positives, const PackedRows& negatives, std::size_t group,
                  Counts* out) const;

 private:
  const Block* groups_before(std::size_t group) const { return &sets_[group * stride_]; }
  const Block* places_up_to(std::size_t place) const {
    return &sets_[(1 + levels_at_once + place) * stride_];
  }
  /// The rows in the first `count` bins.
  Prefix first_bins(std::size_t count) const;

  std::size_t stride_;
  std::size_t shift_;
  AlignedBlocks sets_;
};

}  // namespace swarmsift::rules
