#include <set>

#include "cluster_job.hpp"

namespace swarmsift::testing {
namespace {

const std::string seeded_search = short_search + "--seed 11 ";
const std::string endless_search =
    "select data/sonar.csv --algorithm ap-pso-plain --evaluations 1000000000 --no-early-stop "
    "--folds 3 --validate nested --outer-folds 2 ";

Json undisturbed_answer() { return answer_in(run_json(seeded_search + "--threads 1")); }

std::set<int> lost_ranks(const Json& result) {
  std::set<int> ranks;
  for (const Json& worker : result.at("workers")) {
    if (worker.at("health") == "lost") ranks.insert(worker.at("rank").get<int>());
  }
  return ranks;
}

void expect_best_so_far(const Outcome& outcome) {
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json result = Json::parse(outcome.out);
  EXPECT_EQ(result.at("stopped_early"), true);
  EXPECT_FALSE(result.at("features").empty());
}

using Ranks = OnRanks;

TEST_F(Ranks, SeedGivesOneResultOnAnyRanksAndThreads) {
  const Json expected = undisturbed_answer();
  for (const int count : {1, 2, 7}) {
    const Json result = run_json(seeded_search, count);
    EXPECT_EQ(result.at("workers").size(), count);
    EXPECT_EQ(answer_in(result), expected) << count << " ranks";
    EXPECT_EQ(answer_in(run_json(seeded_search + "--threads " + std::to_string(count))), expected);
  }
  EXPECT_EQ(answer_in(run_json(seeded_search + "--threads 2", 3)), expected);
}

TEST_F(Ranks, DefaultAlgorithmIsRepeatableUnderBothRepeatableSchedules) {
  for (const std::string schedule : {"ordered", "sync"}) {
    const std::string search =
        "select data/wine.csv --seed 4 --evaluations 200 --outer-folds 2 --schedule " + schedule;
    EXPECT_EQ(answer_in(run_json(search, 5)), answer_in(run_json(search + " --threads 1")));
  }
}

TEST_F(Ranks, FrozenWorkerChangesNothingAndIsNamed) {
  BackgroundJob job(program(3) + seeded_search + "--json");
  job.wait_for_evaluations(20);
  job.signal_rank(1, SIGSTOP);
  const Outcome outcome = job.finish();
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json result = Json::parse(outcome.out);
  EXPECT_EQ(answer_in(result), undisturbed_answer());
  EXPECT_EQ(lost_ranks(result), std::set{1});
}

TEST_F(Ranks, KilledWorkerChangesNothingUnderRecoveryAndIsNamed) {
  BackgroundJob job(program(3, "--enable-recovery") + seeded_search + "--json");
  job.wait_for_evaluations(20);
  job.signal_rank(2, SIGKILL);
  const Json result = Json::parse(job.finish().out);
  EXPECT_EQ(answer_in(result), undisturbed_answer());
  EXPECT_EQ(lost_ranks(result), std::set{2});
}

TEST_F(Ranks, JobResumesOnOtherRanksAfterRankZeroIsKilled) {
  const Scratch scratch;
  const std::string path = scratch.path("checkpoint");
  const std::string search = seeded_search + "--checkpoint " + path;
  BackgroundJob job(program(2) + search);
  job.wait_for_evaluations(150);
  job.wait_until([&] { return std::filesystem::file_size(path) >= 4096; });
  job.signal_rank(0, SIGKILL);
  EXPECT_NE(job.finish().status, 0);

  const std::string left = read_file(path);
  const Json expected = undisturbed_answer();
  const Json resumed = run_json(short_search + "--checkpoint " + path, 4);
  EXPECT_EQ(answer_in(resumed), expected);
  EXPECT_GT(resumed.at("from_checkpoint"), 0);
  EXPECT_LT(resumed.at("from_checkpoint"), 600);

  for (const std::size_t size : {std::size_t{9}, std::size_t{60}, left.size() / 2 + 1}) {
    scratch.write("checkpoint", left.substr(0, size));
    EXPECT_EQ(answer_in(run_json(search, 3)), expected) << size;
  }
}

TEST_F(Ranks, SignalThatMpirunForwardsGivesTheBestSoFar) {
  BackgroundJob job(program(3) + endless_search + "--json");
  job.wait_for_evaluations(600);
  job.signal(SIGUSR1);
  expect_best_so_far(job.finish());
}

TEST_F(Ranks, TerminationOfEveryRankGivesTheBestSoFar) {
  BackgroundJob job(program(3) + endless_search + "--json");
  job.wait_for_evaluations(600);
  for (const int rank : {2, 1, 0}) job.signal_rank(rank, SIGTERM);
  expect_best_so_far(job.finish());
}

TEST(Stopping, SignalGivesTheBestSoFarWithoutAnEstimate) {
  for (const int number : {SIGINT, SIGTERM, SIGUSR1}) {
    BackgroundJob job(program() + endless_search + "--json");
    job.wait_for_evaluations(600);
    job.signal(number);
    const Outcome outcome = job.finish();
    expect_best_so_far(outcome);
    EXPECT_TRUE(Json::parse(outcome.out).at("held_out").is_null());
  }
}

TEST(Stopping, TimeLimitGivesTheBestSoFar) {
  const Outcome outcome = run_program(endless_search + "--time-limit 1.5");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(outcome.out.starts_with("Stopped early")) << outcome.out;
}

TEST(Resuming, InterruptedJobEndsAsIfItNeverWas) {
  const Scratch scratch;
  const std::string search = seeded_search + "--checkpoint " + scratch.path("checkpoint");
  BackgroundJob job(program() + search + " --json");
  job.wait_for_evaluations(20);
  expect_refusal(search, "another run");
  job.signal(SIGTERM);
  job.finish();
  const Json resumed = run_json(search + " --threads 3 --time-limit 100000");
  EXPECT_EQ(answer_in(resumed), undisturbed_answer());
  EXPECT_GT(resumed.at("from_checkpoint"), 0);
}

TEST(Resuming, NamesWhatDiffersAndLeavesTheCheckpoint) {
  const Scratch scratch;
  const std::string path = scratch.path("checkpoint");
  const std::string rest = " --features petal_length --checkpoint " + path;
  std::string table = "petal_length,class\n";
  for (int row = 0; row < 40; ++row)
    table += std::to_string(row % 7) + (row < 20 ? ",a\n" : ",b\n");
  const std::string first = "score " + scratch.write("first.csv", table);
  run_json(first + rest + " --seed 1");
  const std::string before = read_file(path);

  expect_refusal("score " + scratch.write("second.csv", table + "3,a\n") + rest, "the data hash");
  expect_refusal(first + rest + " --cost 3", "--cost '10', not '3'");
  expect_refusal(first + rest + " --seed 2", "--seed '1', not '2'");
  expect_refusal(first + rest + " --schedule async", "--schedule async");
  EXPECT_EQ(read_file(path), before);
  EXPECT_EQ(run_json("score " + scratch.write("moved.csv", table) + rest).at("from_checkpoint"), 1);
}

TEST(Resuming, DiskThatFillsIsReportedAndItsCheckpointIsStillOfUse) {
  const Scratch scratch;
  const std::string search = seeded_search + "--checkpoint " + scratch.path("checkpoint");
  const Outcome outcome = run_shell("(ulimit -f 20; " + program() + search + " --json) | cat");
  EXPECT_TRUE(has_words(outcome.err, "Is the disk full?")) << outcome.err;
  const Json resumed = run_json(search);
  EXPECT_EQ(answer_in(Json::parse(outcome.out)), answer_in(resumed));
  EXPECT_GT(resumed.at("from_checkpoint"), 0);
}

TEST(Trace, HasALineForEachEvaluationThatAWorkerComputed) {
  const Scratch scratch;
  const Json result = run_json(
      "select data/sonar.csv --algorithm ap-pso-plain --evaluations 90 --validate none --trace " +
      scratch.path("trace.csv"));
  const std::string trace = read_file(scratch.path("trace.csv"));
  EXPECT_TRUE(trace.starts_with("time,rank,score,"));
  EXPECT_EQ(std::count(trace.begin(), trace.end(), '\n'),
            1 + result.at("evaluations").get<int>() - result.at("from_cache").get<int>());
  EXPECT_TRUE(has_words(trace, ",0," + result.at("cv_score").dump() + ","));
}

}  // namespace
}  // namespace swarmsift::testing
