#pragma once

#include "jobs/rules/draft.hpp"

namespace swarmsift::rules {

/// Lowers a list's errors on some rows plus `penalty` for each of its conditions. If the finder
/// throws, the draft is still a whole list.
class Refiner {
 public:
  Refiner(const TrainingSet& set, RowSet rows, double penalty, const Finder& finder)
      : set_(set), rows_(std::move(rows)), penalty_(penalty), finder_(finder) {}

  /// Fits each rule anew to the rows on which it makes a difference, and prunes, a few times over.
  void refine(Draft& draft, int most_sweeps = 3) const;
  /// Drops the rules that do not pay for their conditions, and chooses the default again. It needs
  /// no search. Returns whether it dropped any.
  bool prune(Draft& draft) const;
  /// Drops the rules that pay least, up to `count` of them, one by one.
  void drop_weakest(Draft& draft, std::size_t count) const;

 private:
  bool sweep(Draft& draft) const;
  double profit(const Walk& walk, const DraftRule& rule, std::size_t position) const;
  void choose_default(Draft& draft) const;

  const TrainingSet& set_;
  RowSet rows_;
  double penalty_;
  const Finder& finder_;
};

}  // namespace swarmsift::rules
