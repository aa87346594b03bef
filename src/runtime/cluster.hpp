#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runtime/messages.hpp"

namespace swarmsift {

/// Where a rank runs.
struct Place {
  std::string host;
  std::vector<int> cores;
  /// The cores' worth of time, and the bytes, that the host allows all of its ranks together.
  std::size_t cpu_quota = 0;
  std::size_t memory = 0;
  std::string arithmetic;

  static Place here();

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, host, cores, cpu_quota, memory, arithmetic);
  }
};

/// The evaluating threads of one rank.
struct ThreadPoolSize {
  std::size_t threads = 1;
  std::size_t memory_per_thread = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, threads, memory_per_thread);
  }
};

/// The transport to ranks 1 and up, for one master at a time. Sending never blocks.
class Cluster {
 public:
  using Receiver = std::function<void(int rank, Report)>;

  virtual ~Cluster() = default;

  /// By rank, rank 0 included.
  virtual const std::vector<Place>& places() const = 0;
  /// Starts each rank's thread pool. `receiver` is called from the transport's thread until
  /// `disconnect`.
  virtual void connect(const std::vector<ThreadPoolSize>& thread_pools, Receiver receiver) = 0;
  virtual void disconnect() = 0;

  virtual void send(int rank, Batch batch) = 0;
  virtual void cancel(int rank, std::size_t thread, BatchId batch) = 0;
  /// The ranks may forget this stream's problem.
  virtual void retire(StreamId stream) = 0;
  /// While rank 0 evaluates, looking for reports takes time from it, and they can wait for a
  /// part of its batch's time. That is 0 while it is idle.
  virtual void set_batch_seconds(double seconds) = 0;
  /// The ranks that do not answer within so many seconds.
  virtual std::vector<int> silent_ranks(double patience) = 0;
};

}  // namespace swarmsift
