#pragma once

#include <stdexcept>

namespace swarmsift {

/// A wrong call or a bad file. The message says where, what, and what to do.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The time limit or a signal ended a step that has no partial result to give.
class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("stopped before there was any result. Give the job more time.") {}
};

}  // namespace swarmsift
