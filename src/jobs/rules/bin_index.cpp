#include "jobs/rules/bin_index.hpp"

#include <algorithm>

namespace swarmsift::rules {
namespace {

std::size_t shift_for(std::size_t bins) {
  if (bins <= levels_at_once) return 0;
  return std::bit_width(std::max((bins - 1) / levels_at_once, levels_at_once - 1));
}

}  // namespace

BinIndex::BinIndex(const BinnedColumn& column)
    : stride_(blocks_for(column.bins.size())),
      shift_(shift_for(column.bin_count)),
      sets_((1 + levels_at_once + (shift_ > 0 ? group_size() : 0)) * stride_) {
  for (std::size_t set = 1; set * stride_ < sets_.size(); ++set) {
    const bool is_group = set <= levels_at_once;
    const std::size_t mask = is_group ? 0xFF : group_size() - 1;
    const std::size_t limit =
        is_group ? std::min(set << shift_, most_bins) - 1 : set - 1 - levels_at_once;
    mark_at_most(column.bins.data(), static_cast<std::uint8_t>(mask),
                 static_cast<std::uint8_t>(limit), {&sets_[set * stride_], stride_});
  }
}

Prefix BinIndex::first_bins(std::size_t count) const {
  const std::size_t group = count >> shift_;
  const std::size_t rest = count - (group << shift_);
  const Block* whole = groups_before(group);
  if (rest == 0) return {whole, whole, whole};
  return {whole, groups_before(group + 1), places_up_to(rest - 1)};
}

void BinIndex::apply(const Clause& clause, RowSet& rows) const {
  const std::size_t bin = clause.bin;
  const std::size_t end = levels_at_once << shift_;
  const auto between = [&](RowSet& kept, std::size_t first, std::size_t last) {
    keep_between(kept.blocks, first_bins(first), first_bins(last));
  };
  if (clause.relation == Relation::at_most) return between(rows, 0, bin + 1);
  if (clause.relation == Relation::above) return between(rows, bin + 1, end);
  if (clause.relation == Relation::is) return between(rows, bin, bin + 1);

  RowSet refused = rows;
  if (clause.relation == Relation::is_not) {
    between(rows, 0, end);
    between(refused, bin, bin + 1);
  } else {
    between(refused, 0, end);
  }
  rows -= refused;
}

void BinIndex::count_groups(const PackedRows& positives, const PackedRows& negatives,
                            Counts* out) const {
  count_levels(positives, negatives, groups_before(levels_at_once), groups_before(0),
               groups_before(1), stride_, out);
}

void BinIndex::count_bins(const PackedRows& positives, const PackedRows& negatives,
                          std::size_t group, Counts* out) const {
  for (std::size_t place = 0; place < group_size(); place += levels_at_once) {
    count_levels(positives, negatives, groups_before(group + 1), groups_before(group),
                 places_up_to(place), stride_, out + place);
  }
}

}  // namespace swarmsift::rules
