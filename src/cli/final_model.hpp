#pragma once

#include "jobs/job.hpp"

namespace swarmsift {

class Session;

/// Trains the outcome's final fit for as long as that takes. LIBSVM cannot be interrupted, so from
/// here a signal ends the process.
EstimatorModel train_to_the_end(const Table& table, const Outcome& outcome, Session& session);

/// Trains it on larger and larger samples. If the time limit or a signal ends that, the last model
/// that was finished is the answer, with a note.
EstimatorModel train_within_time_limit(const Table& table, const Outcome& outcome,
                                       Session& session);

}  // namespace swarmsift
