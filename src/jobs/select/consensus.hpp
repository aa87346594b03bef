#pragma once

#include "jobs/select/choice.hpp"

namespace swarmsift {

/// What the default selector adds to the published method. Only the ablation turns any of it off.
struct Additions {
  bool third_clause = true;
  bool smooth_score = true;
  bool ranking = true;
  /// Off: one swarm on all the rows, whose answer is the smallest subset within ε of its best.
  bool islands = true;
  /// Off: the size is chosen on rows that the votes have seen.
  bool unseen_sizing = true;
};

/// The default `ap-pso`. A wrapper's single best subset owes much to luck, so instead:
///  1. Five islands each leave out a fifth of the rows, rank the features and run a swarm.
///  2. Each island's subsets vote on an order of the features.
///  3. The size is the one at which those orders do best on the rows that they left out.
///  4. The answer is that many features from the top of the pooled votes.
Choice choose_by_consensus(const View& training, const SubsetSpace& space,
                           const SelectOptions& options, const Runtime& runtime,
                           const Additions& additions = {});

}  // namespace swarmsift
