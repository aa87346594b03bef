#pragma once

#include <boost/mpi/communicator.hpp>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "runtime/cluster.hpp"
#include "swarmsift/archive.hpp"
#include "swarmsift/packed.hpp"

namespace swarmsift {

enum class Tag : int {
  // From rank 0.
  start,
  table,
  problem,
  retire,
  batch,
  cancel,
  ping,
  stop,
  // To rank 0.
  report,
  pong,
  // A leading part of a message that is too long for one send.
  part,
};

/// Messages between ranks, with MPI's traps closed: nothing here blocks on a peer, and waiting does
/// not spin. One thread calls `pump`; any thread may `post`.
class Transport {
 public:
  using Handler = std::function<void(int rank, Tag, packed::Bytes)>;
  using Payload = std::shared_ptr<const packed::Bytes>;

  /// Messages to one rank arrive in the order in which they were posted.
  void post(int rank, Tag tag, packed::Bytes bytes);
  void post(int rank, Tag tag, Payload payload);

  /// Sends and receives what it can or, if there is nothing, sleeps for up to a millisecond. Each
  /// waking takes time from the rank's evaluations, so it sleeps for at least `patience` seconds,
  /// unless something is posted or a long message is under way.
  void pump(const Handler& handle, double patience = 0.0);
  /// Ends the pause of `pump`. Any thread may call it.
  void wake();
  /// Whether every posted message has left. Only for the pumping thread.
  bool is_drained();

 private:
  struct Outgoing {
    int rank = 0;
    Tag tag = Tag::part;
    Payload payload;
  };
  struct Incoming {
    Tag tag = Tag::part;
    packed::Bytes bytes;
    boost::mpi::request request;
  };

  bool send_posted();
  bool receive(const Handler& handle);

  boost::mpi::communicator world_;
  std::list<std::pair<boost::mpi::request, Payload>> sending_;
  std::map<int, std::list<Incoming>> receiving_;
  std::map<int, packed::Bytes> parts_;
  double last_traffic_ = 0.0;

  std::mutex mutex_;
  std::condition_variable posted_;
  std::vector<Outgoing> outbox_;
  bool woken_ = false;
};

template <class Archive>
void serialize(Archive& archive, Column& column, unsigned /*version*/) {
  fields(archive, column.name, column.kind, column.cells, column.categories);
}

template <class Archive>
void serialize(Archive& archive, TableData& data, unsigned /*version*/) {
  fields(archive, data.features, data.label_name, data.classes, data.labels, data.set_aside,
         data.values, data.weights, data.times, data.positive);
}

/// Counts the masters that have connected. A report carries it, so that one which comes late is not
/// taken for the next master's.
using Connection = std::uint64_t;

using StartMessage = std::pair<Connection, ThreadPoolSize>;
using ReportMessage = std::pair<Connection, Report>;
using CancelMessage = std::pair<std::size_t, BatchId>;

struct ProblemMessage {
  StreamId stream = 0;
  std::string name;
  packed::Bytes bytes;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, stream, name, bytes);
  }
};

struct StopMessage {
  int status = 0;
  /// False if a rank is lost, since MPI_Finalize would wait for it.
  bool finalize = true;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, status, finalize);
  }
};

}  // namespace swarmsift
