#pragma once

#include <atomic>
#include <map>
#include <set>
#include <thread>

#include "runtime/cluster.hpp"
#include "runtime/mpi/transport.hpp"

namespace swarmsift {

/// Rank 0's side of the protocol. Its own thread makes every MPI call until `stop` returns.
class MpiCluster final : public Cluster {
 public:
  explicit MpiCluster(std::vector<Place> places);

  const std::vector<Place>& places() const override { return places_; }
  void connect(const std::vector<ThreadPoolSize>& thread_pools, Receiver receiver) override;
  void disconnect() override;
  void send(int rank, Batch batch) override;
  void cancel(int rank, std::size_t thread, BatchId batch) override;
  void retire(StreamId stream) override;
  void set_batch_seconds(double seconds) override;
  std::vector<int> silent_ranks(double patience) override;

  /// Tells the ranks to end with this status. Returns false if one of them is lost.
  bool stop(int status);

 private:
  int size() const { return static_cast<int>(places_.size()); }
  void send_table(int rank, const Table& table);
  void handle(int rank, Tag tag, packed::Bytes bytes);

  std::vector<Place> places_;
  Transport transport_;

  /// The master calls `send` and `retire` one at a time, so these need no lock.
  std::map<StreamId, std::set<int>> problem_holders_;
  struct SentTable {
    std::set<int> holders;
    std::weak_ptr<const packed::Bytes> bytes;
  };
  std::map<std::uint64_t, SentTable> tables_;

  std::mutex receiver_mutex_;
  Receiver receiver_;
  Connection connection_ = 0;

  std::mutex roll_mutex_;
  std::condition_variable roll_answered_;
  std::uint64_t roll_call_ = 0;
  std::set<int> silent_;

  std::atomic<double> patience_ = 0.0;
  std::atomic<bool> stopping_ = false;
  std::thread pumper_;
};

}  // namespace swarmsift
