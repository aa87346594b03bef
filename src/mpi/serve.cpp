#include "mpi/serve.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>
#include <optional>

#include "mpi/wire.hpp"
#include "runtime/crew.hpp"

namespace swarmsift {
namespace {

// A busy crew needs its next batch no sooner than its next report, which wakes the wire anyway.
constexpr double busy_patience = 2e-3;

packed::Evaluator refuse_unknown(const packed::Problem& problem) {
  throw std::logic_error(fmt::format(
      "problem '{}' is not among the Problems that were given to launch()", problem.name));
}

class Server {
 public:
  explicit Server(const Problems& known) : known_(known) {}

  StopMessage run() {
    const Wire::Handler handler = [this](int /*rank*/, Tag tag, packed::Bytes bytes) {
      handle(tag, std::move(bytes));
    };
    while (!stop_ || (stop_->finalize && !wire_.is_drained())) {
      wire_.pump(handler, batches_held_ >= threads_ ? busy_patience : 0.0);
    }
    return *stop_;
  }

 private:
  void start(const StartMessage& message) {
    crew_.reset();
    tables_.clear();
    problems_.clear();
    batches_held_ = 0;
    threads_ = std::max<std::size_t>(message.second.threads, 1);
    crew_.emplace(message.second, [this, connection = message.first](Report report) {
      --batches_held_;
      wire_.post(0, Tag::report, packed::pack(ReportMessage{connection, std::move(report)}));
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
    crew_.value().accept(std::move(batch));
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
        return crew_.value().cancel(thread, batch);
      }
      case Tag::ping:
        return wire_.post(0, Tag::pong, std::move(bytes));
      case Tag::stop:
        stop_ = unpack<StopMessage>(std::move(bytes));
        return;
      default:
        throw std::logic_error("a worker received a message that is meant for rank 0");
    }
  }

  const Problems& known_;
  Wire wire_;
  std::vector<Table> tables_;
  std::map<StreamId, std::shared_ptr<LiveProblem>> problems_;
  std::size_t threads_ = 1;
  std::atomic<std::size_t> batches_held_ = 0;
  std::optional<Crew> crew_;
  std::optional<StopMessage> stop_;
};

}  // namespace

StopMessage serve(const Problems& problems) { return Server(problems).run(); }

}  // namespace swarmsift
