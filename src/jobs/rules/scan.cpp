#include "jobs/rules/scan.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace swarmsift::rules {
namespace {

// A rival must win by more than rounding can explain, or two equal rules could take turns forever.
constexpr double least_lead = 1e-6;

}  // namespace

Indexed::Indexed(std::span<const BinnedColumn> binned) : columns(binned) {
  indices.reserve(columns.size());
  for (const BinnedColumn& column : columns) indices.emplace_back(column);
}

Counts Scanner::focus(const RowSet& covered, const RowSet& positives, const RowSet& negatives) {
  return total_ = {pack_common(covered.blocks, positives.blocks.data(), wanted_),
                   pack_common(covered.blocks, negatives.blocks.data(), unwanted_)};
}

// The ends of all groups come first, so that their best rules out most groups' insides.
std::optional<Clause> Scanner::best_clause(const Heuristic& heuristic, std::size_t conditions,
                                           double& value) {
  heuristic_ = heuristic;
  conditions_ = conditions;
  best_.reset();
  raise(value);
  if (lead({total_.positives, 0}) <= 0) return std::nullopt;
  groups_.clear();
  for (std::uint32_t feature = 0; feature < table_.columns.size(); ++feature) scan_groups(feature);
  for (const Group& group : groups_) {
    if (may_hold_better(group)) scan_bins(group);
  }
  value = value_;
  return best_;
}

// Beating a value is linear in the counts, so no division is needed to rule a clause out.
void Scanner::raise(double value) {
  value_ = value;
  per_wanted_ = 1 - value * heuristic_.slope;
  per_unwanted_ = heuristic_.loss + value * heuristic_.slope;
  hurdle_ = value * heuristic_.base + heuristic_.cost * static_cast<double>(conditions_) -
            heuristic_.bonus + least_lead;
}

inline void Scanner::offer(const Clause& clause, Counts counts) {
  if (lead(counts) <= 0 || counts.positives == 0) return;
  best_ = clause;
  raise(heuristic_.value(counts, conditions_));
}

inline void Scanner::offer_bin(std::uint32_t feature, std::size_t bin, Counts before,
                               Counts through, Counts present) {
  const BinnedColumn& column = table_.columns[feature];
  const auto named = static_cast<std::uint8_t>(bin);
  if (column.numeric && bin + 1 < column.bin_count) {
    offer({feature, Relation::at_most, named}, through);
    offer({feature, Relation::above, named}, present - through);
  } else if (!column.numeric && bin < column.named_bins) {
    offer({feature, Relation::is, named}, through - before);
    if (column.bin_count > 2)
      offer({feature, Relation::is_not, named}, present - (through - before));
  }
}

// At best, a bound inside the group adds all of its positive rows to the side that it keeps, and
// none of the others.
inline bool Scanner::may_hold_better(const Group& group) const {
  const auto& [feature, position, before, through, present] = group;
  return !table_.columns[feature].numeric || lead({through.positives, before.negatives}) > 0 ||
         lead(present - Counts{before.positives, through.negatives}) > 0;
}

void Scanner::scan_groups(std::uint32_t feature) {
  const BinIndex& index = table_.indices[feature];
  const BinnedColumn& column = table_.columns[feature];
  std::array<Counts, levels_at_once> through;
  index.count_groups(wanted_, unwanted_, through.data());
  const Counts present = through.back();
  offer({feature, Relation::missing}, total_ - present);

  const std::size_t size = index.group_size();
  Counts before;
  for (std::uint32_t position = 0; position * size < column.bin_count; ++position) {
    const Group group{feature, position, std::exchange(before, through[position]), before, present};
    if (!may_hold_better(group)) continue;
    if (size == 1 || column.numeric) {
      offer_bin(feature, (position + 1) * size - 1, group.before, group.through, present);
    }
    if (size > 1 && group.before != group.through) groups_.push_back(group);
  }
}

void Scanner::scan_bins(const Group& group) {
  const BinIndex& index = table_.indices[group.feature];
  std::array<Counts, (most_bins + 1) / levels_at_once> within;
  index.count_bins(wanted_, unwanted_, group.position, within.data());
  Counts before = group.before;
  for (std::size_t place = 0; place < index.group_size(); ++place) {
    const Counts through = group.before + within[place];
    offer_bin(group.feature, group.position * index.group_size() + place, before, through,
              group.present);
    before = through;
  }
}

}  // namespace swarmsift::rules
