#pragma once

#include <atomic>
#include <cstddef>

#include "swarmsift/error.hpp"

namespace swarmsift {

/// What one evaluation may use. Its result must not depend on either field.
struct Allowance {
  /// Bytes for caches and scratch space.
  std::size_t memory = std::size_t{1} << 30U;
  /// Set when the result is no longer wanted.
  const std::atomic<bool>* cancelled = nullptr;

  /// Long evaluations call this every few milliseconds, so that a job can end at once.
  void throw_if_cancelled() const {
    if (cancelled != nullptr && cancelled->load(std::memory_order_relaxed)) throw Stopped();
  }
};

}  // namespace swarmsift
