#pragma once

#include <cstddef>

namespace swarmsift {

/// The training rows that a rule decides, and those of them that have its class.
struct Coverage {
  std::size_t rows = 0;
  std::size_t correct = 0;
};

}  // namespace swarmsift
