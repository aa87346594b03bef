#include <gmock/gmock.h>

#include "support/program.hpp"

namespace swarmsift::testing {
namespace {

TEST(TuneCommand, ScoreRepeatsItsFigureAndItsModelPredicts) {
  const Scratch scratch;
  const std::string model = scratch.path("model.json");
  const std::string table = " data/glass.csv --features RI,Mg,Al --folds 3 --seed 1";
  const Json tuned = run_json("tune" + table + " --evaluations 16 --model " + model);
  const Json scored = run_json("score" + table + " --cost " + tuned["cost"].dump() + " --gamma " +
                               tuned["gamma"].dump());
  EXPECT_EQ(scored["results"][0]["cv_score"], tuned["cv_score"]);
  EXPECT_EQ(run_json("score" + table)["results"][0]["cv_score"], tuned["untuned_cv_score"]);
  EXPECT_GT(tuned["held_out"]["untuned_score"], tuned["held_out"]["majority_rate"]);
  EXPECT_EQ(Json::parse(read_file(model))["svm"]["gamma"], tuned["gamma"]);
  EXPECT_EQ(run_program("predict " + model + " data/glass.csv").status, 0);
}

TEST(TuneCommand, SaysHowManyRowsItSearched) {
  EXPECT_THAT(run_program("tune data/iris.csv --search-rows 90 --validate none").out,
              ::testing::HasSubstr("a sample of 90 rows from 150 rows"));
}

TEST(TuneCommand, WithNoTimeForAScoreGivesItsStartAndClaimsNothing) {
  const std::string call = "tune data/iris.csv --cost 3 --gamma 2 --time-limit 1e-9";
  EXPECT_THAT(run_program(call).out, ::testing::HasSubstr("untuned: --cost 3 --gamma 2"));
  const Json result = run_json(call);
  EXPECT_TRUE(result["cv_score"].is_null() && result["held_out"].is_null());
}

TEST(MinimizeCommand, WritesEveryIterationOfEveryRun) {
  const Scratch scratch;
  const std::string path = scratch.path("convergence.csv");
  const Json result = run_json(
      "minimize sphere --dimensions 2 --iterations 50 --runs 3 --seed 1 --convergence " + path);
  EXPECT_LT(result["value"], 1e-6);
  EXPECT_EQ(result["evaluations"], 4500);
  EXPECT_EQ(result["convergence"].back()["best"], result["value"]);
  EXPECT_EQ(std::ranges::count(read_file(path), '\n'), 151);
}

TEST(MinimizeCommand, ListsTheFunctionsThatItKnows) { expect_refusal("minimize banana", "ackley"); }

#ifdef SWARMSIFT_MPIRUN
TEST(MinimizeCommand, GivesTheSameAnswerOnRanksAsOnThreads) {
  const std::string command = "minimize rastrigin --algorithm seoa --iterations 20 --seed 1";
  EXPECT_EQ(answer_in(run_json(command, 2)), answer_in(run_json(command)));
}
#endif

}  // namespace
}  // namespace swarmsift::testing
