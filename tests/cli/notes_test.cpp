#include <gmock/gmock.h>

#include "support/pages.hpp"
#include "support/program.hpp"

namespace swarmsift::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

// The reader notes what it read, and the job notes that its SVMs take a sample.
const std::string job_with_notes =
    "tune data/iris.csv --svm-rows 100 --evaluations 2 --validate none --threads 1 ";

TEST(Notes, OfTheReaderAndTheJobAreInTheResultEvenIfItIsQuiet) {
  const Outcome loud = run_program(job_with_notes);
  const Outcome quiet = run_program(job_with_notes + "--quiet --json");
  EXPECT_EQ(quiet.err, "");
  const auto notes = Json::parse(quiet.out).at("notes").get<std::vector<std::string>>();
  EXPECT_THAT(notes, Contains(HasSubstr("150 rows")).Times(::testing::Ge(2)));
  EXPECT_THAT(notes, Contains(HasSubstr("--svm-rows")));
  for (const std::string& note : notes) {
    EXPECT_THAT(loud.err, HasSubstr(note + "\n"));
    EXPECT_THAT(loud.out, Not(HasSubstr(note)));
  }
}

TEST(Notes, AreOnThePageAndInTheReport) {
  const Scratch scratch;
  const Json result = run_json(job_with_notes + "--html " + scratch.path("page.html"));
  const std::string text = run_program("report " + scratch.write("result", result.dump())).out;
  const auto lines = texts_of(read_file(scratch.path("page.html")), "p");
  ASSERT_FALSE(result.at("notes").empty());
  for (const std::string note : result.at("notes")) {
    EXPECT_THAT(text, HasSubstr(note));
    EXPECT_THAT(lines, Contains(HasSubstr(note)));
  }
}

TEST(Notes, OfPredictHoldItsAccuracy) {
  const Scratch scratch;
  run_json("rules data/iris.csv --validate none --model " + scratch.path("model"));
  EXPECT_THAT(run_json("predict " + scratch.path("model") + " data/iris.csv").at("notes").dump(),
              HasSubstr("Accuracy on the 150 labelled rows"));
}

}  // namespace
}  // namespace swarmsift::testing
