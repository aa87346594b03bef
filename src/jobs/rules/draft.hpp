#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "jobs/rules/rule_search.hpp"
#include "jobs/rules/training_set.hpp"

namespace swarmsift::rules {

struct DraftRule {
  Clauses clauses;
  std::uint32_t label = 0;
  RowSet covered;
};

/// A rule list on the bins of a training set, while it is being learnt.
struct Draft {
  std::vector<DraftRule> rules;
  std::uint32_t default_label = 0;

  std::size_t condition_count() const;
  /// How many of these rows it gets wrong.
  std::size_t errors(const TrainingSet& set, const RowSet& rows) const;
};

/// Answers requests, on this thread or on the workers.
struct Finder {
  /// Throws Stopped when time is up.
  std::function<std::vector<Found>(std::vector<Request>)> find;
  /// How many requests to make at a time. It follows from the table, never from the workers.
  std::size_t width = 1;
};

/// Walks down a list and tells, for each rule, the rows on which it makes a difference.
class Walk {
 public:
  /// Only `rows` count. Rules that the walk has not passed must not change.
  Walk(const Draft& draft, const TrainingSet& set, RowSet rows);

  /// The rows that reach this point and that the rules from `next` on would get wrong, if they
  /// have the class, or right, if they have another.
  Request examples(std::uint32_t label, std::size_t next) const;
  /// The errors that a rule at this point removes, before the rules from `next` on.
  double gain(const DraftRule& rule, std::size_t next) const;
  void pass(const DraftRule& rule) { reaching_ -= rule.covered; }

 private:
  const TrainingSet* set_;
  RowSet reaching_;
  /// The rows that the list gets right if it starts at each rule, and at the default.
  std::shared_ptr<const std::vector<RowSet>> right_;
};

/// The class with the most of these rows.
std::uint32_t most_frequent(const TrainingSet& set, const RowSet& rows);

}  // namespace swarmsift::rules
