#pragma once

#include <vector>

#include "jobs/select/choice.hpp"
#include "jobs/select/voting.hpp"

namespace swarmsift {

/// Scores the ballots' top features at each of the plan's sizes, and answers with the pooled order
/// at the size that does best. With `on_unseen_rows`, a ballot is judged on the rows that it left
/// out. Throws Stopped if it is cut short.
Choice hold_finals(const ConsensusPlan& plan, std::vector<Ballot> ballots,
                   const ScoringOptions& scoring, bool on_unseen_rows, const Runtime& runtime);

}  // namespace swarmsift
