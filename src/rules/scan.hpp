#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rules/bin_index.hpp"
#include "rules/goal.hpp"

namespace swarmsift::rules {

/// The binned columns of a training set, ready to be counted. The columns must outlive it.
struct Indexed {
  std::span<const BinnedColumn> columns;
  std::vector<BinIndex> indices;

  Indexed() = default;
  explicit Indexed(std::span<const BinnedColumn> binned);
  void apply(const Clause& clause, RowSet& rows) const {
    indices[clause.feature].apply(clause, rows);
  }
};

/// Finds the best clause to add to a rule, exactly. It keeps its scratch space between calls.
class Scanner {
 public:
  explicit Scanner(const Indexed& table) : table_(table) {}

  /// Sets the rows that the rule covers so far, and counts them.
  Counts focus(const RowSet& covered, const RowSet& wanted, const RowSet& unwanted);

  /// The clause that gives a rule of `conditions` in all the highest value, if that is above
  /// `value`, which is then raised.
  std::optional<Clause> best_clause(const Goal& goal, std::size_t conditions, double& value);

 private:
  /// A group of bins, the rows before it and those up to its end, and the rows with any bin.
  struct Group {
    std::uint32_t feature = 0;
    std::uint32_t position = 0;
    Counts before;
    Counts through;
    Counts present;
  };

  void scan_groups(std::uint32_t feature);
  void scan_bins(const Group& group);
  bool may_hold_better(const Group& group) const;
  void offer_bin(std::uint32_t feature, std::size_t bin, Counts before, Counts through,
                 Counts present);
  void offer(const Clause& clause, Counts counts);
  /// Above 0 if a clause with these counts beats the best so far.
  double lead(Counts counts) const {
    return per_wanted_ * counts.wanted - per_unwanted_ * counts.unwanted - hurdle_;
  }
  void raise(double value);

  const Indexed& table_;
  PackedRows wanted_;
  PackedRows unwanted_;
  Counts total_;
  std::vector<Group> groups_;
  Goal goal_;
  std::size_t conditions_ = 0;
  std::optional<Clause> best_;
  double value_ = 0.0;
  double per_wanted_ = 0.0;
  double per_unwanted_ = 0.0;
  double hurdle_ = 0.0;
};

}  // namespace swarmsift::rules
