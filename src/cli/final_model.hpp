#pragma once

#include <functional>
#include <string>

#include "swarmsift/model.hpp"

namespace swarmsift {

class Session;

/// Trains and saves a model after the result has been printed, or does nothing if `path` is empty.
/// LIBSVM cannot be interrupted, so from here a signal ends the process, and a time limit that runs
/// out leaves the training behind: `train` must own all that it uses.
void train_and_save(const std::string& path, std::function<Model()> train, Session& session);

}  // namespace swarmsift
