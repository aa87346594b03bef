#pragma once

#include <string>
#include <vector>

#include "swarmsift/scoring.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

class Session;

/// The SVM that a job has settled on, and that is still to be trained.
struct FinalSvm {
  Table table;
  std::vector<std::string> features;
  SvmOptions options;
  Metric metric = Metric::accuracy;
};

/// Trains it for as long as that takes. LIBSVM cannot be interrupted, so from here a signal ends
/// the process.
SvmModel train_to_the_end(const FinalSvm& svm, Session& session);

/// Trains it on larger and larger samples. If the time limit or a signal ends that, the last model
/// that was finished is the answer, with a note.
SvmModel train_within_time_limit(const FinalSvm& svm, Session& session);

}  // namespace swarmsift
