#include "runtime/scheduler.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <numeric>
#include <set>

#include "core/machine.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {
namespace {

struct Weather {
  double cost = 0.02;
  double sigma = 0.5;
  double mean_delay = 0.0005;
  /// Chances for each message to or from any rank but 0.
  double loss = 0.0;
  double echo = 0.0;
  /// By worker. `never` freezes it.
  std::map<std::size_t, double> slowdowns;
};

/// One worker for each rank, behind a transport that runs on made-up time.
class FakeRanks : public Scheduler::Outlet {
 public:
  FakeRanks(std::size_t count, Weather weather, std::uint64_t seed)
      : scheduler(ranks_below(count), *this),
        weather_(std::move(weather)),
        random_(seed),
        workers_(count) {}

  /// Keeps `width` tasks in flight in each stream until `count` are submitted in all, and returns
  /// when no event is left. Each task's candidate is its number.
  void run(std::size_t count, std::size_t width, StreamPolicy policy = {}, StreamId streams = 1) {
    count_ = count;
    for (StreamId stream = 0; stream < streams; ++stream) {
      scheduler.open(stream, policy);
      for (std::size_t i = 0; i < width; ++i) submit(stream);
    }
    plan();
    while (!events_.empty() && time_ < 1e4) {
      auto event = events_.extract(events_.begin());
      time_ = event.key();
      event.mapped()();
    }
  }

  Scheduler scheduler;
  /// An answer brings a new task only once all earlier ones are in, as in the ordered schedule.
  bool in_order = false;
  /// By task: how often an answer was taken as its first.
  std::vector<int> applied;
  double last_applied = 0.0;
  std::size_t batches = 0;

 private:
  struct Worker {
    std::deque<Batch> line;
    std::set<BatchId> cancelled;
    double last_arrival = 0.0;
    double last_report = 0.0;
  };

  static std::vector<int> ranks_below(std::size_t count) {
    std::vector<int> ranks(count);
    std::iota(ranks.begin(), ranks.end(), 0);
    return ranks;
  }

  void submit(StreamId stream) {
    if (applied.size() == count_) return;
    scheduler.submit(stream, {std::to_string(applied.size())});
    applied.push_back(0);
  }

  void plan() {
    const double due = scheduler.plan(time_);
    if (due >= alarm_) return;
    alarm_ = due;
    events_.emplace(due, [this] {
      alarm_ = never;
      plan();
    });
  }

  // Messages on one link keep their order.
  void transmit(std::size_t worker, double& link, std::function<void()> arrive) {
    if (worker > 0 && random_.chance(weather_.loss)) return;
    link = std::max(link, time_ + weather_.mean_delay * random_.exponential());
    events_.emplace(link, std::move(arrive));
  }

  void send(std::size_t worker, Batch batch) override {
    ++batches;
    transmit(worker, workers_[worker].last_arrival, [this, worker, batch] {
      workers_[worker].line.push_back(batch);
      if (workers_[worker].line.size() == 1) begin(worker);
    });
  }

  void cancel(std::size_t worker, BatchId batch) override {
    transmit(worker, workers_[worker].last_arrival,
             [this, worker, batch] { workers_[worker].cancelled.insert(batch); });
  }

  void begin(std::size_t worker) {
    const auto slowed = weather_.slowdowns.find(worker);
    const double cost = weather_.cost * (slowed == weather_.slowdowns.end() ? 1 : slowed->second);
    if (cost == never) return;
    const Batch& batch = workers_[worker].line.front();
    Report report{.batch = batch.id, .stream = batch.stream};
    double end = time_;
    for (const auto& [id, task] : batch.tasks) {
      if (workers_[worker].cancelled.contains(batch.id)) break;
      const double sigma = weather_.sigma;
      const double seconds = cost * std::exp(sigma * random_.normal() - sigma * sigma / 2);
      report.results.push_back({id, {task.candidate}, seconds});
      end += seconds;
    }
    events_.emplace(end, [this, worker, report] { finish(worker, report); });
  }

  void finish(std::size_t worker, const Report& report) {
    const auto arrive = [this, worker, report] { take(worker, report); };
    transmit(worker, workers_[worker].last_report, arrive);
    if (random_.chance(weather_.echo)) events_.emplace(time_ + random_.uniform(0, 0.2), arrive);
    workers_[worker].line.pop_front();
    if (!workers_[worker].line.empty()) begin(worker);
  }

  void take(std::size_t worker, const Report& report) {
    const std::vector<bool> first = scheduler.receive(worker, report, time_);
    for (std::size_t i = 0; i < first.size(); ++i) {
      if (!first[i]) continue;
      EXPECT_EQ(report.results[i].answer.score, std::to_string(report.results[i].task));
      ++applied.at(report.results[i].task);
      last_applied = time_;
      if (!in_order) submit(report.stream);
    }
    for (; in_order && told_ < applied.size() && applied[told_] > 0; ++told_) submit(report.stream);
    plan();
  }

  Weather weather_;
  Random random_;
  std::vector<Worker> workers_;
  std::multimap<double, std::function<void()>> events_;
  double time_ = 0.0;
  double alarm_ = never;
  std::size_t count_ = 0;
  std::size_t told_ = 0;
};

void expect_each_applied_once(const FakeRanks& ranks, std::size_t count) {
  EXPECT_EQ(ranks.applied.size(), count);
  EXPECT_EQ(std::count(ranks.applied.begin(), ranks.applied.end(), 1), count);
}

TEST(Scheduler, AppliesEveryTaskOnceDespiteDelaysLossesAndEchoes) {
  for (std::uint64_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::size_t workers = 1 + random.below(9);
    Weather weather{.cost = std::pow(10, random.uniform(-5, 0)),
                    .sigma = random.uniform(0, 1.5),
                    .mean_delay = std::pow(10, random.uniform(-5, -1.5)),
                    .loss = random.chance(0.7) ? random.uniform(0, 0.3) : 0,
                    .echo = random.uniform(0, 0.5)};
    for (std::size_t worker = 0; worker < workers; ++worker) {
      if (random.chance(0.3)) weather.slowdowns[worker] = random.uniform(1, 20);
      if (worker > 0 && random.chance(0.1)) weather.slowdowns[worker] = never;
    }
    FakeRanks ranks(workers, weather, seed);
    ranks.run(100, 1 + random.below(30), {}, 1 + random.below(3));
    expect_each_applied_once(ranks, 100);
  }
}

TEST(Scheduler, RepeatsNothingWithoutReissue) {
  for (const bool prefetch : {false, true}) {
    FakeRanks ranks(5, {.echo = 0.3, .slowdowns = {{4, 30}}}, 1);
    ranks.run(200, 10, {.prefetch = prefetch, .reissue = false});
    expect_each_applied_once(ranks, 200);
    EXPECT_EQ(ranks.batches, 200U);
    EXPECT_EQ(ranks.scheduler.reissued(), 0U);
  }
}

TEST(Scheduler, BatchesCheapTasks) {
  FakeRanks ranks(2, {.cost = 20e-6}, 1);
  ranks.run(3000, 300);
  expect_each_applied_once(ranks, 3000);
  EXPECT_LT(ranks.batches, 300U);
}

TEST(Scheduler, WaitingBatchHidesTheMessagesDelay) {
  const auto end_with = [](bool prefetch) {
    FakeRanks ranks(4, {.cost = 0.01, .sigma = 0, .mean_delay = 0.002}, 1);
    ranks.run(1000, 16, {.prefetch = prefetch});
    return ranks.last_applied / (1000 * 0.01 / 4);
  };
  EXPECT_GT(end_with(false), 1.3);
  EXPECT_LT(end_with(true), 1.05);
}

TEST(Scheduler, SlowOrFrozenWorkerCostsOnlyItsShare) {
  for (const double slowdown : {10.0, never}) {
    FakeRanks ranks(8, {.slowdowns = {{7, slowdown}}}, 1);
    ranks.run(2000, 32);
    expect_each_applied_once(ranks, 2000);
    EXPECT_LT(ranks.last_applied, 1.05 * 2000 * 0.02 / 7);
  }
}

TEST(Scheduler, KeepsWorkersBusyInOrderWithFourTasksForEach) {
  FakeRanks ranks(16, {.cost = 0.05}, 1);
  ranks.in_order = true;
  ranks.run(3200, 64);
  expect_each_applied_once(ranks, 3200);
  EXPECT_GT(3200 * 0.05 / 16 / ranks.last_applied, 0.9);
}

TEST(Scheduler, NamesOnlyTheSlowWorker) {
  FakeRanks ranks(8, {.slowdowns = {{3, 10}}}, 1);
  ranks.run(1000, 32);
  for (std::size_t worker = 0; worker < 8; ++worker) {
    EXPECT_EQ(ranks.scheduler.was_slow(worker), worker == 3) << worker;
  }
}

}  // namespace
}  // namespace swarmsift
