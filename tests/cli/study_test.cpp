#include <set>

#include "cluster_job.hpp"

namespace swarmsift::testing {
namespace {

void expect_consistent_row(const Json& row, int evaluations) {
  const double processes = row.at("processes");
  const double speedup = row.at("serial_seconds").get<double>() / row.at("seconds").get<double>();
  EXPECT_DOUBLE_EQ(row.at("speedup"), speedup);
  EXPECT_DOUBLE_EQ(row.at("efficiency"), speedup / processes);
  if (processes == 1) {
    EXPECT_EQ(speedup, 1);
    EXPECT_TRUE(row.at("serial_fraction").is_null());
  } else {
    // Amdahl's law, with this serial fraction, gives the speedup back.
    const double serial = row.at("serial_fraction");
    EXPECT_NEAR(1 / (serial + (1 - serial) / processes), speedup, 1e-9);
  }
  for (const Json& repeat : row.at("repeats")) {
    ASSERT_EQ(repeat.at("workers").size(), processes);
    int computed = 0;
    for (const Json& worker : repeat.at("workers")) computed += worker.at("evaluations").get<int>();
    EXPECT_EQ(computed, evaluations);
  }
}

using StudyOnRanks = OnRanks;

TEST_F(StudyOnRanks, EveryRowDoesTheSameWorkOnASubsetOfTheRanks) {
  const Json result = run_json("study scaling data/wine.csv --repeats 2 --evaluations 90", 3);
  EXPECT_EQ(result.at("command"), "study");
  EXPECT_EQ(result.at("simulated"), false);
  EXPECT_EQ(result.at("hosts").size(), 1U);
  std::string rows;
  std::set<Json> ordered_scores;
  for (const Json& row : result.at("rows")) {
    rows += row.at("schedule").get<std::string>() + row.at("processes").dump() + " ";
    expect_consistent_row(row, 90);
    EXPECT_EQ(row.at("slowdown"), 1);
    EXPECT_EQ(row.at("repeats").size(), 2U);
    EXPECT_GT(row.at("cv_score"), 0.8);
    if (row.at("schedule") == "ordered") ordered_scores.insert(row.at("cv_score"));
  }
  EXPECT_EQ(rows, "async1 async2 async3 ordered1 ordered2 ordered3 sync1 sync2 sync3 ");
  EXPECT_EQ(ordered_scores.size(), 1U);
}

TEST_F(StudyOnRanks, SlowsTheLastRanks) {
  const Json result = run_json(
      "study straggler --simulate-ms 2 --simulate-sigma 0 --evaluations 30 --slowdown 20 "
      "--repeats 1 --no-reissue",
      3);
  ASSERT_EQ(result.at("rows").size(), 6U);
  for (const Json& row : result.at("rows")) {
    expect_consistent_row(row, 30);
    const Json& repeat = row.at("repeats").at(0);
    EXPECT_EQ(repeat.at("reissued"), 0);
    // A sleep may be late, but is never early.
    const Json& last = repeat.at("workers").at(2);
    EXPECT_GT(last.at("evaluations"), 0);
    EXPECT_GE(last.at("busy_seconds").get<double>() / last.at("evaluations").get<double>(),
              0.002 * row.at("slowdown").get<double>());
  }
}

TEST_F(StudyOnRanks, RefusesMoreProcessesThanRanks) {
  expect_refusal("study scaling --simulate-ms 1 --processes 1,4", "4 workers, but there are 2", 2);
}

TEST(Study, OneSimulatedProcessTakesTheSumOfTheSleeps) {
  const std::string study = "study scaling --simulate-ms 50 --evaluations 40000 --processes 1 ";
  const auto seconds = [&](const std::string& options) {
    return run_json(study + options).at("rows").at(0).at("seconds").get<double>();
  };
  EXPECT_NEAR(seconds("--simulate-sigma 0"), 2000, 1e-6);
  EXPECT_NEAR(seconds("--seed 1"), 2000, 20);
  EXPECT_NE(seconds("--seed 1"), seconds("--seed 2"));
}

TEST(Study, SaysWhenItIsSimulatedOrHasTooFewCores) {
  const Scratch scratch;
  const Outcome outcome = run_shell(
      "taskset -c " + std::to_string(sched_getcpu()) + " " + program() +
      "study scaling --simulate-ms 1 --processes 4,1 --evaluations 40 --schedule ordered --csv " +
      scratch.path("rows.csv"));
  EXPECT_TRUE(has_words(outcome.out, "simulated")) << outcome.out << outcome.err;
  EXPECT_TRUE(has_words(outcome.out, "more processes than cores")) << outcome.out;
  const std::string csv = read_file(scratch.path("rows.csv"));
  EXPECT_TRUE(csv.starts_with("processes,schedule,slowdown,")) << csv;
  EXPECT_TRUE(has_words(csv, "true,false\n4,ordered,1.0,")) << csv;
  EXPECT_TRUE(csv.ends_with("true,true\n")) << csv;
}

TEST(Study, TimesOneProcessEvenIfItsRowIsNotAskedFor) {
  const Json rows =
      run_json("study scaling data/iris.csv --processes 2 --evaluations 40 --repeats 1").at("rows");
  ASSERT_EQ(rows.size(), 3U);
  for (const Json& row : rows) EXPECT_GT(row.at("serial_seconds"), 0);
}

TEST(Study, KeepsOnlyFinishedSearchesWhenInterrupted) {
  BackgroundJob job(program() +
                    "study scaling --simulate-ms 0.1 --processes 2 --evaluations 50 --repeats 1000 "
                    "--json");
  job.wait_for_evaluations(200);
  job.signal(SIGUSR1);
  const Json result = Json::parse(job.finish().out);
  EXPECT_EQ(result.at("stopped_early"), true);
  ASSERT_EQ(result.at("rows").size(), 3U);
  for (const Json& row : result.at("rows")) expect_consistent_row(row, 50);
}

TEST(Study, RefusesWhatItCannotMeasure) {
  expect_refusal("study scaling", "--simulate-ms");
  expect_refusal("study scaling --simulate-ms 1 --processes 0", "--processes");
  expect_refusal("study scaling --simulate-ms 1 --processes 2,x", "not 'x'");
  expect_refusal("study straggler --simulate-ms 1 --slowdown 0.5", "--slowdown");
  expect_refusal("study straggler --simulate-ms 1 --processes 2 --stragglers 2", "--stragglers 2");
  const Scratch scratch;
  expect_refusal("study scaling --simulate-ms 1 --checkpoint " + scratch.path("c"), "--checkpoint");
}

}  // namespace
}  // namespace swarmsift::testing
