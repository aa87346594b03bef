#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "jobs/rules/bin_index.hpp"
#include "jobs/rules/bit_loops.hpp"
#include "swarmsift/fields.hpp"

namespace swarmsift::rules {

/// What a rule is judged by, from the p positive and n negative rows that it covers with k
/// conditions:
///
///   (p − loss·n − cost·k + bonus) / (slope·(p + n) + base)
///
/// It never falls as p grows or as n shrinks, which lets a scan skip ranges of bounds.
struct Heuristic {
  double loss = 0.0;
  double cost = 0.0;
  double bonus = 0.0;
  double slope = 0.0;
  double base = 1.0;

  /// The rule's precision, as if it also covered `m` rows of which the share `prior` is positive.
  static Heuristic precision(double m, double prior, double cost) {
    return {.cost = cost, .bonus = m * prior, .slope = 1, .base = m};
  }
  /// The errors that the rule removes, less its cost.
  static Heuristic gain(double cost) { return {.loss = 1, .cost = cost}; }

  double value(Counts counts, std::size_t conditions) const {
    const double p = counts.positives;
    const double n = counts.negatives;
    return (p - loss * n - cost * static_cast<double>(conditions) + bonus) /
           (slope * (p + n) + base);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, loss, cost, bonus, slope, base);
  }
};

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
  Counts focus(const RowSet& covered, const RowSet& positives, const RowSet& negatives);

  /// The clause that gives a rule of `conditions` in all the highest value, if that is above
  /// `value`, which is then raised.
  std::optional<Clause> best_clause(const Heuristic& heuristic, std::size_t conditions,
                                    double& value);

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
    return per_wanted_ * counts.positives - per_unwanted_ * counts.negatives - hurdle_;
  }
  void raise(double value);

  const Indexed& table_;
  PackedRows wanted_;
  PackedRows unwanted_;
  Counts total_;
  std::vector<Group> groups_;
  Heuristic heuristic_;
  std::size_t conditions_ = 0;
  std::optional<Clause> best_;
  double value_ = 0.0;
  double per_wanted_ = 0.0;
  double per_unwanted_ = 0.0;
  double hurdle_ = 0.0;
};

}  // namespace swarmsift::rules
