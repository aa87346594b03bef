#include <gmock/gmock.h>

#include "support/program.hpp"

namespace swarmsift::testing {

TEST(Inspect, GivesKindsMissingCellsAndClassCounts) {
  const Scratch scratch;
  const std::string path =
      scratch.write("t.csv", "id;size;colour;y\n1;1,5;red;p\n2;;blue;q\n3;4,5;;p\n");
  const Json result = run_json("inspect " + path);
  EXPECT_EQ(result["rows"], 3);
  EXPECT_EQ(result["label"], "y");
  EXPECT_EQ(result["classes"], Json::parse(R"({"p": 2, "q": 1})"));
  EXPECT_EQ(result["left_out"], Json::parse(R"([{"name": "id", "reason": "identifier"}])"));
  EXPECT_EQ(result["columns"], Json::parse(R"([
      {"name": "size", "kind": "numeric", "missing": 1, "mean": 3.0, "min": 1.5, "max": 4.5},
      {"name": "colour", "kind": "categorical", "missing": 1, "categories": ["blue", "red"]}])"));
  EXPECT_THAT(run_program("inspect " + path).out, ::testing::HasSubstr("1.5 to 4.5, mean 3"));
}

TEST(Inspect, ReadsAPipeAsItReadsTheFile) {
  const Outcome piped = run_shell("gzip < data/iris.csv | " + program() + "inspect - --json");
  EXPECT_EQ(Json::parse(piped.out)["data_hash"], run_json("inspect data/iris.csv")["data_hash"]);
}

TEST(Inspect, TakesTheFormOfTheFileFromOptions) {
  const Scratch scratch;
  const std::string path = scratch.write("t.txt", "x\n7:3\n1,234:0\n2,500:1\n");
  const Json result =
      run_json("inspect " + path +
               " --skip-lines 1 --separator colon --header yes --decimal comma --format delimited");
  EXPECT_EQ(result["columns"][0]["name"], "7");
  EXPECT_EQ(result["columns"][0]["max"], 2.5);
}

}  // namespace swarmsift::testing
