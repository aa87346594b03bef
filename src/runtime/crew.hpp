#pragma once

#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "runtime/cluster.hpp"
#include "runtime/messages.hpp"

namespace swarmsift {

/// The evaluating threads of one rank. Each works through its own batches in order, and answers
/// every one, also if it was cancelled.
class Crew {
 public:
  /// `report` is called from the crew's threads, and never after the destructor has returned.
  Crew(const CrewSize& size, const std::function<void(Report)>& report);
  /// Cancels all work. A thread whose evaluation ignores that is left to end by itself.
  ~Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  void accept(Batch batch);
  void cancel(std::size_t thread, BatchId batch);

 private:
  struct Desk;
  void dismiss();

  std::vector<std::shared_ptr<Desk>> desks_;
  std::vector<std::thread> threads_;
};

/// Sleeps, or throws Stopped as soon as the evaluation is cancelled.
void sleep_unless_cancelled(double seconds, const Allowance& allowance);

}  // namespace swarmsift
