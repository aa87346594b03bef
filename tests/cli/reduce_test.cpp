#include <gmock/gmock.h>

#include "support/program.hpp"

namespace swarmsift::testing {
namespace {

using ::testing::HasSubstr;

const std::string reduce_zoo = "reduce data/zoo.csv --categorical all --seed 1 ";

TEST(ReduceCommand, ProvesZoosReductAndSavesAModelThatPredicts) {
  const Scratch scratch;
  const std::string model = scratch.path("model.json");
  const Json result = run_json(reduce_zoo + "--tune-evaluations 4 --folds 3 --model " + model);
  EXPECT_EQ(result["features"].size(), 5U);
  EXPECT_EQ(result["core"], Json::array({"aquatic", "legs"}));
  EXPECT_EQ(result["proven_minimal"], true);
  EXPECT_EQ(result["dependency"], 1.0);
  EXPECT_GT(result["held_out"]["score"], 0.85);
  EXPECT_GT(result["held_out"]["all_features_score"], 0.85);
  EXPECT_THAT(run_program("predict " + model + " data/zoo.csv").out,
              ::testing::StartsWith("prediction\nmammal\nmammal\nfish\n"));
}

TEST(ReduceCommand, ResumesFromItsCheckpointWithoutNewWork) {
  const Scratch scratch;
  const std::string command =
      reduce_zoo + "--validate none --checkpoint " + scratch.path("journal");
  const Json first = run_json(command);
  const Json second = run_json(command);
  EXPECT_EQ(answer_in(second), answer_in(first));
  EXPECT_EQ(second["from_checkpoint"].get<int>() + second["from_cache"].get<int>(),
            second["evaluations"]);
}

#ifdef SWARMSIFT_MPIRUN
TEST(ReduceCommand, GivesTheSameAnswerOnRanksAsOnThreads) {
  const std::string command = "reduce data/wine.csv --seed 1 --tune-evaluations 4 --outer-folds 2";
  EXPECT_EQ(answer_in(run_json(command, 3)), answer_in(run_json(command)));
}
#endif

TEST(ReduceCommand, ShowsTheCuts) {
  EXPECT_THAT(run_program("reduce data/iris.csv --validate none").out, HasSubstr("2.45, 4.75"));
}

TEST(ReduceCommand, SaysWhenNoFeatureTellsAnything) {
  const Scratch scratch;
  std::string text = "a,b,class\n";
  for (int row = 0; row < 10; ++row) text += "u,1,yes\nu,1,no\nv,2,yes\nv,2,no\nv,2,no\n";
  const std::string command = "reduce " + scratch.write("t.csv", text) + " --tune-evaluations 1";
  EXPECT_THAT(run_program(command).out, HasSubstr("No feature tells anything"));
  const Json result = run_json(command);
  EXPECT_EQ(result["features"], Json::array());
  EXPECT_EQ(result["held_out"]["score"], 0.6);

  const std::string model = scratch.write("model.json", "old");
  EXPECT_EQ(run_program(command + " --model " + model).status, 1);
  EXPECT_EQ(read_file(model), "old");
}

TEST(ReduceCommand, PointsOutAColumnThatIsATrivialReduct) {
  const Scratch scratch;
  std::string text = "colour,weight,class\n";
  for (int row = 0; row < 30; ++row) {
    text += "red," + std::to_string(row % 28 * 7 % 29) + (row % 2 == 0 ? ",yes\n" : ",no\n");
  }
  EXPECT_THAT(
      run_program("reduce " + scratch.write("t.csv", text) + " --categorical all --validate none")
          .out,
      HasSubstr("'weight' has a value of its own in most rows"));
}

TEST(ReduceCommand, ComparesAlgorithmsByTheirSizesBeforeRepair) {
  const Json result = run_json(
      "study compare reduce data/vote.csv --algorithms cqpso,greedy --runs 2 --evaluations 600 "
      "--validate none --seed 1");
  EXPECT_EQ(result["rows"][0]["size"], 9.0);
  EXPECT_EQ(result["rows"][1]["size"], 10.0);
}

}  // namespace
}  // namespace swarmsift::testing
