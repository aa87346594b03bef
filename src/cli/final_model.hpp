#pragma once

#include "jobs/job.hpp"

namespace swarmsift {

class Session;

/// Trains it for as long as that takes. LIBSVM cannot be interrupted, so from here a signal ends
/// the process.
SvmModel train_to_the_end(const Table& table, const FinalSvm& svm, Session& session);

/// Trains it on larger and larger samples. If the time limit or a signal ends that, the last model
/// that was finished is the answer, with a note.
SvmModel train_within_time_limit(const Table& table, const FinalSvm& svm, Session& session);

}  // namespace swarmsift
