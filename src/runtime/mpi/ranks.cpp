#include "runtime/mpi/ranks.hpp"

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <boost/mpi/collectives/gather.hpp>
#include <boost/mpi/environment.hpp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>

#include "runtime/mpi/mpi_cluster.hpp"
#include "runtime/mpi/transport.hpp"
#include "runtime/thread_pool.hpp"

namespace swarmsift {
namespace {

// A busy thread pool needs its next batch no sooner than its next report, which wakes the transport
// anyway.
constexpr double busy_patience = 2e-3;

packed::Evaluator refuse_unknown(const packed::Problem& problem) {
  throw std::logic_error(fmt::format(
      "problem '{}' is not among the Problems that were given to launch()", problem.name));
}

class Server {
 public:
  explicit Server(const Problems& known) : known_(known) {}

  StopMessage run() {
    const Transport::Handler handler = [this](int /*rank*/, Tag tag, packed::Bytes bytes) {
      handle(tag, std::move(bytes));
    };
    while (!stop_ || (stop_->finalize && !transport_.is_drained())) {
      transport_.pump(handler, batches_held_ >= threads_ ? busy_patience : 0.0);
    }
    return *stop_;
  }

 private:
  void start(const StartMessage& message) {
    thread_pool_.reset();
    tables_.clear();
    problems_.clear();
    batches_held_ = 0;
    threads_ = std::max<std::size_t>(message.second.threads, 1);
    thread_pool_.emplace(message.second, [this, connection = message.first](Report report) {
      --batches_held_;
      transport_.post(0, Tag::report, packed::pack(ReportMessage{connection, std::move(report)}));
    });
  }

  void open(ProblemMessage message) {
    const packed::Unpacker unpack = known_.find(message.name);
    problems_[message.stream] = std::make_shared<LiveProblem>(
        packed::Problem{.name = std::move(message.name),
                        .bytes = std::move(message.bytes),
                        .tables = tables_,
                        .unpack = unpack != nullptr ? unpack : &refuse_unknown});
  }

  void accept(Batch batch) {
    batch.problem = problems_.at(batch.stream);
    ++batches_held_;
    thread_pool_.value().accept(std::move(batch));
  }

  void handle(Tag tag, packed::Bytes bytes) {
    using packed::unpack;
    switch (tag) {
      case Tag::start:
        return start(unpack<StartMessage>(std::move(bytes)));
      case Tag::table:
        tables_.emplace_back(unpack<TableData>(std::move(bytes)));
        return;
      case Tag::problem:
        return open(unpack<ProblemMessage>(std::move(bytes)));
      case Tag::retire:
        problems_.erase(unpack<StreamId>(std::move(bytes)));
        return;
      case Tag::batch:
        return accept(unpack<Batch>(std::move(bytes)));
      case Tag::cancel: {
        const auto [thread, batch] = unpack<CancelMessage>(std::move(bytes));
        return thread_pool_.value().cancel(thread, batch);
      }
      case Tag::ping:
        return transport_.post(0, Tag::pong, std::move(bytes));
      case Tag::stop:
        stop_ = unpack<StopMessage>(std::move(bytes));
        return;
      default:
        throw std::logic_error("a worker received a message that is meant for rank 0");
    }
  }

  const Problems& known_;
  Transport transport_;
  std::vector<Table> tables_;
  std::map<StreamId, std::shared_ptr<LiveProblem>> problems_;
  std::size_t threads_ = 1;
  std::atomic<std::size_t> batches_held_ = 0;
  std::optional<ThreadPool> thread_pool_;
  std::optional<StopMessage> stop_;
};

/// The life of every rank but 0: it evaluates what rank 0 sends until it is told to stop.
StopMessage serve(const Problems& problems) { return Server(problems).run(); }

int lead(std::vector<Place> places, const std::function<int(Cluster*)>& job) {
  MpiCluster cluster(std::move(places));
  const int status = job(&cluster);
  std::fflush(nullptr);
  // MPI_Finalize would wait for the lost rank, while an abort makes the launcher end it.
  if (!cluster.stop(status)) boost::mpi::environment::abort(status);
  return status;
}

int follow(const Problems& problems, int rank) {
  // The launcher forwards these to every rank, but only rank 0 decides when the job is over.
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) std::signal(signal, SIG_IGN);
  try {
    const StopMessage stop = serve(problems);
    if (stop.finalize) return stop.status;
    // Leaving before rank 0's abort would make the launcher report a failure.
    std::this_thread::sleep_for(std::chrono::seconds(2));
    std::_Exit(stop.status);
  } catch (const std::exception& error) {
    std::fputs(fmt::format("swarmsift: rank {}: {}\n", rank, error.what()).c_str(), stderr);
    boost::mpi::environment::abort(1);
    return 1;
  }
}

}  // namespace

int run_on_ranks(const Problems& problems, const std::function<int(Cluster*)>& job) {
  const boost::mpi::environment environment(boost::mpi::threading::serialized);
  const boost::mpi::communicator world;
  std::vector<Place> places;
  boost::mpi::gather(world, Place::here(), places, 0);
  return world.rank() == 0 ? lead(std::move(places), job) : follow(problems, world.rank());
}

std::string mpi_library() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  const std::string description = text.data();
  return description.substr(0, description.find_first_of(",\n"));
}

}  // namespace swarmsift
