#include "runtime/mpi/mpi_cluster.hpp"

#include <algorithm>

#include "core/machine.hpp"

namespace swarmsift {
namespace {

// The batch that waits at each worker hides this delay.
constexpr double patience_share = 0.25;
constexpr double longest_patience = 1e-3;

// The last roll call is short if a rank has yet to answer the one before.
constexpr double last_roll_call_seconds = 3.0;
constexpr double second_chance_seconds = 0.3;

}  // namespace

MpiCluster::MpiCluster(std::vector<Place> places)
    : places_(std::move(places)), pumper_([this] {
        const Transport::Handler handler = [this](int rank, Tag tag, packed::Bytes bytes) {
          handle(rank, tag, std::move(bytes));
        };
        while (!stopping_) transport_.pump(handler, patience_);
      }) {}

void MpiCluster::connect(const std::vector<ThreadPoolSize>& thread_pools, Receiver receiver) {
  const std::lock_guard lock(receiver_mutex_);
  if (receiver_) throw std::logic_error("a cluster serves one Runtime at a time");
  receiver_ = std::move(receiver);
  ++connection_;
  for (int rank = 1; rank < size(); ++rank) {
    const StartMessage start{connection_, thread_pools[static_cast<std::size_t>(rank)]};
    transport_.post(rank, Tag::start, packed::pack(start));
  }
}

void MpiCluster::disconnect() {
  const std::lock_guard lock(receiver_mutex_);
  receiver_ = nullptr;
  problem_holders_.clear();
  tables_.clear();
}

void MpiCluster::send_table(int rank, const Table& table) {
  SentTable& sent = tables_[table.hash()];
  if (!sent.holders.insert(rank).second) return;
  // Sends that are in flight together share one copy of the bytes.
  Transport::Payload bytes = sent.bytes.lock();
  if (!bytes)
    sent.bytes = bytes = std::make_shared<const packed::Bytes>(packed::pack(table.data()));
  transport_.post(rank, Tag::table, bytes);
}

void MpiCluster::send(int rank, Batch batch) {
  if (problem_holders_[batch.stream].insert(rank).second) {
    const packed::Problem& problem = batch.problem->packed();
    for (const Table& table : problem.tables) send_table(rank, table);
    transport_.post(rank, Tag::problem,
                    packed::pack(ProblemMessage{batch.stream, problem.name, problem.bytes}));
  }
  transport_.post(rank, Tag::batch, packed::pack(batch));
}

void MpiCluster::cancel(int rank, std::size_t thread, BatchId batch) {
  transport_.post(rank, Tag::cancel, packed::pack(CancelMessage{thread, batch}));
}

void MpiCluster::retire(StreamId stream) {
  for (const int rank : problem_holders_[stream])
    transport_.post(rank, Tag::retire, packed::pack(stream));
  problem_holders_.erase(stream);
}

void MpiCluster::set_batch_seconds(double seconds) {
  const double patience = std::min(patience_share * seconds, longest_patience);
  if (patience_.exchange(patience) > 0 && patience == 0) transport_.wake();
}

void MpiCluster::handle(int rank, Tag tag, packed::Bytes bytes) {
  if (tag == Tag::report) {
    auto [connection, report] = packed::unpack<ReportMessage>(std::move(bytes));
    const std::lock_guard lock(receiver_mutex_);
    if (receiver_ && connection == connection_) receiver_(rank, std::move(report));
    return;
  }
  const std::lock_guard lock(roll_mutex_);
  if (packed::unpack<std::uint64_t>(std::move(bytes)) == roll_call_) silent_.erase(rank);
  if (silent_.empty()) roll_answered_.notify_all();
}

std::vector<int> MpiCluster::silent_ranks(double patience) {
  std::unique_lock lock(roll_mutex_);
  ++roll_call_;
  for (int rank = 1; rank < size(); ++rank) {
    silent_.insert(rank);
    transport_.post(rank, Tag::ping, packed::pack(roll_call_));
  }
  roll_answered_.wait_for(lock, Seconds(patience), [&] { return silent_.empty(); });
  return {silent_.begin(), silent_.end()};
}

bool MpiCluster::stop(int status) {
  // A rank sends nothing after the pong that follows its thread pool's end, so no report is left
  // unread.
  disconnect();
  for (int rank = 1; rank < size(); ++rank) {
    transport_.post(rank, Tag::start, packed::pack(StartMessage{0, {.threads = 0}}));
  }
  std::unique_lock lock(roll_mutex_);
  const double patience = silent_.empty() ? last_roll_call_seconds : second_chance_seconds;
  lock.unlock();
  const std::vector<int> lost = silent_ranks(patience);
  stopping_ = true;
  pumper_.join();

  for (int rank = 1; rank < size(); ++rank) {
    transport_.post(rank, Tag::stop, packed::pack(StopMessage{status, lost.empty()}));
  }
  const double deadline = lost.empty() ? never : now() + 0.2;
  while (!transport_.is_drained() && now() < deadline)
    transport_.pump([](int, Tag, const packed::Bytes&) {});
  return lost.empty();
}

}  // namespace swarmsift
