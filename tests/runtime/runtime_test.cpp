#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <set>

#include "toy.hpp"

namespace swarmsift::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::size_t endless = SIZE_MAX;

/// Ranks that are thread pools in this process. The frozen ones never answer.
class LocalRanks final : public Cluster {
 public:
  LocalRanks(std::size_t count, std::vector<int> frozen)
      : places_(count, Place::here()), frozen_(std::move(frozen)) {}

  const std::vector<Place>& places() const override { return places_; }
  void connect(const std::vector<ThreadPoolSize>& thread_pools, Receiver receiver) override {
    for (int rank = 1; rank < std::ssize(thread_pools); ++rank) {
      if (std::count(frozen_.begin(), frozen_.end(), rank) > 0) continue;
      thread_pools_.try_emplace(
          rank, thread_pools[static_cast<std::size_t>(rank)],
          [receiver, rank](Report report) { receiver(rank, std::move(report)); });
    }
  }
  void disconnect() override { thread_pools_.clear(); }
  void send(int rank, Batch batch) override {
    if (thread_pools_.contains(rank)) thread_pools_.at(rank).accept(std::move(batch));
  }
  void cancel(int rank, std::size_t thread, BatchId batch) override {
    if (thread_pools_.contains(rank)) thread_pools_.at(rank).cancel(thread, batch);
  }
  void retire(StreamId /*stream*/) override {}
  void set_batch_seconds(double /*seconds*/) override {}
  std::vector<int> silent_ranks(double /*patience*/) override { return frozen_; }

 private:
  std::vector<Place> places_;
  std::vector<int> frozen_;
  std::map<int, ThreadPool> thread_pools_;
};

class EverySchedule : public ::testing::TestWithParam<Schedule> {
 protected:
  static RuntimeOptions options() { return {.threads = 3, .seed = 1, .schedule = GetParam()}; }
};

INSTANTIATE_TEST_SUITE_P(Runtime, EverySchedule,
                         ::testing::Values(Schedule::async, Schedule::ordered, Schedule::sync),
                         [](const auto& test) { return std::string(name_of(test.param)); });

TEST_P(EverySchedule, TellsEachProposalItsOwnScoreAndVerdictOnce) {
  const std::vector<Told> log = climb(Runtime(options()), 300);
  ASSERT_EQ(log.size(), 300U);
  std::map<std::size_t, double> best;
  for (const Told& told : log) {
    EXPECT_EQ(told.score, Terrain::height(told.place));
    const bool has_rival = best.contains(told.ticket);
    EXPECT_EQ(told.verdict,
              has_rival ? Terrain::judge(told.score, best[told.ticket]) : Verdict::none);
    best[told.ticket] = std::max(best[told.ticket], told.score);
  }
}

TEST_P(EverySchedule, EvaluatesEachCandidateOnce) {
  const Runtime runtime(options());
  std::set<int> places;
  for (const Told& told : climb(runtime, 300)) places.insert(told.place);
  const Usage usage = runtime.usage();
  std::size_t computed = 0;
  for (const WorkerUsage& worker : usage.workers) computed += worker.evaluations;
  EXPECT_EQ(computed, places.size());
  EXPECT_EQ(usage.evaluations, 300U);
  EXPECT_EQ(usage.from_cache, 300 - places.size());
  EXPECT_FALSE(usage.stopped_early);
}

TEST_P(EverySchedule, TimeLimitEndsASearchThatOnlyRepeatsItself) {
  RuntimeOptions limited = options();
  limited.time_limit = 0.05;
  const Runtime runtime(limited);
  Climbers climbers(8, endless, Random(1), 2);
  EXPECT_FALSE(runtime.run(climbers, Terrain{}));
  EXPECT_TRUE(runtime.usage().stopped_early);
}

TEST_P(EverySchedule, WorkersExceptionReachesTheCallerAndThePoolLivesOn) {
  const Runtime runtime(options());
  const std::vector<int> numbers{1, 2, 3, 4, 5};
  EXPECT_THAT([&] { runtime.map(Faulty{4}, numbers); },
              ThrowsMessage<std::runtime_error>(HasSubstr("the gears jammed")));
  EXPECT_THAT(
      [&] {
        runtime.map(Faulty{4, true}, numbers);
      },
      ThrowsMessage<InputError>(::testing::StrEq("the number is too high.")));
  EXPECT_EQ(runtime.map(Faulty{9}, numbers), numbers);
}

TEST(Runtime, OrderedFollowsThePlainLoopOnAnyNumberOfThreads) {
  Climbers plain(8, 120, Runtime({.threads = 1, .seed = 7}).random("climb"));
  run_in_place(plain, Terrain::height);
  for (const std::size_t threads : {1, 2, 7}) {
    // Without a pause, the scores are so cheap that the coordinating thread computes them.
    for (const double pause : {0.0, 50e-6}) {
      std::vector<Told> log = climb(Runtime({.threads = threads, .seed = 7}), 120, {pause});
      for (Told& told : log) told.verdict = Verdict::none;
      EXPECT_EQ(log, plain.log) << threads;
    }
  }
}

struct Counting {
  static constexpr std::string_view name = "counting";
  using Candidate = int;
  using Score = int;

  static inline std::atomic<int> preparations = 0;

  static void prepare() { ++preparations; }
  static int evaluate(int number, const Allowance& /*allowance*/) {
    if (number < 0) throw InputError("negative");
    return number * number;
  }

  template <class Archive>
  void serialize(Archive& /*archive*/, unsigned /*version*/) {}
};

TEST(Runtime, AnOpenProblemIsPreparedOnceForAllItsBatches) {
  auto problem = Runtime({.threads = 2}).open(Counting());
  EXPECT_EQ(problem.map({1, 2, 3}, 0.5), (std::vector{1, 4, 9}));
  EXPECT_TRUE(problem.map({}, 0.5).empty());
  EXPECT_EQ(problem.map({4}, 0.5), std::vector{16});
  EXPECT_EQ(Counting::preparations, 1);
  EXPECT_THROW(problem.map({5, -1}, 0.5), InputError);
}

TEST(Runtime, SyncProposesOnlyBetweenGenerations) {
  const auto on = [](std::size_t threads) {
    return climb(Runtime({.threads = threads, .seed = 7, .schedule = Schedule::sync}));
  };
  const std::vector<Told> log = on(5);
  for (std::size_t i = 0; i < log.size(); ++i) EXPECT_EQ(log[i].asked, 8 * (i / 8 + 1));
  EXPECT_EQ(log, on(1));
}

TEST(Runtime, FrozenRanksChangeNothingAndAreNamed) {
  LocalRanks ranks(4, {1, 3});
  const Runtime runtime({.cluster = &ranks, .threads = 2, .seed = 7});
  EXPECT_EQ(climb(runtime), climb(Runtime({.threads = 1, .seed = 7})));
  const Usage usage = runtime.usage();
  EXPECT_GT(usage.reissued, 0U);
  for (const WorkerUsage& worker : usage.workers) {
    EXPECT_EQ(worker.health == Health::lost, worker.rank % 2 == 1);
  }
}

TEST(Runtime, NestedLoopsGiveEachBodyItsOwnRepeatableSeed) {
  const auto on = [](std::size_t threads) {
    std::vector<std::vector<Told>> logs(12);
    Runtime({.threads = threads, .seed = 3})
        .for_each("run", 4, [&](std::size_t run, const Runtime& outer) {
          outer.for_each("fold", 3, [&](std::size_t fold, const Runtime& inner) {
            logs[3 * run + fold] = climb(inner, 40, {fold == 0 ? 0.0 : 50e-6});
          });
        });
    return logs;
  };
  const auto logs = on(1);
  EXPECT_EQ(logs, on(4));
  for (const auto& log : logs) EXPECT_EQ(std::count(logs.begin(), logs.end(), log), 1);
}

TEST(Runtime, BodyThatThrowsStopsTheOthers) {
  const auto body = [](std::size_t index, const Runtime& step) {
    if (index == 2) throw InputError("the third failed.");
    climb(step, endless);
  };
  EXPECT_THAT([&] { Runtime({.threads = 2}).for_each("run", 4, body); },
              ThrowsMessage<InputError>(HasSubstr("the third")));
}

TEST(Runtime, InterruptCancelsEvaluationsThatWouldTakeHours) {
  std::atomic<bool> interrupt = false;
  const Runtime runtime({.threads = 2,
                         .interrupt = &interrupt,
                         .on_progress = [&](const Progress&) { interrupt = true; }});
  EXPECT_THROW(runtime.map(Terrain{3600}, {1, 2, 3}), Stopped);
  EXPECT_TRUE(runtime.usage().stopped_early);
}

TEST(Runtime, JobThatIsToldToStopCountsAsStoppedEarly) {
  std::atomic<bool> interrupt = false;
  const Runtime runtime({.threads = 1, .interrupt = &interrupt});
  EXPECT_FALSE(runtime.must_stop());
  interrupt = true;
  EXPECT_FALSE(runtime.usage().stopped_early);
  EXPECT_TRUE(runtime.must_stop());
  EXPECT_TRUE(runtime.usage().stopped_early);
}

TEST(Runtime, SearchOverrunsItsShareOfTheTimeUntilItHasAScore) {
  const Runtime runtime({.threads = 2, .seed = 1, .time_limit = 1000});
  Climbers climbers(8, endless, Random(1));
  EXPECT_FALSE(runtime.step("search", 0, 0).run(climbers, Terrain{}));
  EXPECT_FALSE(climbers.log.empty());
}

TEST(Runtime, SaysOnceWhenWorkersOutnumberTheParticles) {
  for (const std::size_t threads : {8, 9}) {
    std::vector<std::string> notes;
    const Runtime runtime(
        {.threads = threads, .on_note = [&](const std::string& note) { notes.push_back(note); }});
    climb(runtime, 30);
    climb(runtime, 30);
    if (threads == 8) {
      EXPECT_TRUE(notes.empty());
    } else {
      EXPECT_THAT(notes, ElementsAre(HasSubstr("Raise --particles to 18")));
    }
  }
}

TEST(Runtime, TrialUsesOnlyItsWorkersAndNoCache) {
  const Runtime runtime({.threads = 4, .seed = 1});
  const Usage trial = runtime.measure({.workers = 2, .schedule = Schedule::sync},
                                      [](const Runtime& pool) { climb(pool, 300); });
  ASSERT_EQ(trial.workers.size(), 2U);
  EXPECT_EQ(trial.workers[0].evaluations + trial.workers[1].evaluations, 300U);
  EXPECT_EQ(runtime.schedule(), Schedule::ordered);
  EXPECT_EQ(runtime.usage().workers.at(3).evaluations, 0U);
  EXPECT_THROW(runtime.measure({.workers = 5}, [](const Runtime&) {}), InputError);
}

}  // namespace
}  // namespace swarmsift::testing
