#include <gmock/gmock.h>

#include <iterator>

#include "support/program.hpp"

namespace swarmsift::testing {
namespace {

// It names the class 0 for each row that has a fold.
const std::string answer_zeros =
    R"(printf '%s\n' "$line" | sed 's/.*"folds"://' | tr -c '0-9' '\n' | grep '^[1-9]' | sed 's/.*/0/' | tr '\n' ' '; echo)";

/// The arguments of a job whose estimator is this shell script. Each start adds its id to "ids".
std::string with_script(const Scratch& scratch, const std::string& script,
                        const std::string& job = "score") {
  const std::string path =
      scratch.write("own model.sh", "echo $$ >> " + scratch.path("ids") + "\n" + script);
  return job + " data/iris.csv --seed 1 --threads 1 --estimator-command 'sh \"" + path + "\"' ";
}

std::vector<pid_t> started(const Scratch& scratch) {
  std::ifstream file(scratch.path("ids"));
  return {std::istream_iterator<pid_t>(file), {}};
}

// An orphan stays a zombie where nothing reaps it.
void expect_none_left(const Scratch& scratch) {
  for (const pid_t id : started(scratch)) {
    const std::string check = "ps -o stat= -p " + std::to_string(id) + " | grep -qv Z";
    EXPECT_EQ(run_shell("for i in $(seq 100); do " + check + " || exit 0; sleep 0.05; done; exit 1")
                  .status,
              0)
        << id;
  }
}

TEST(EstimatorCommand, IsStartedOnceOrAfterEachAnswerIfItExits) {
  for (const bool stays : {true, false}) {
    const Scratch scratch;
    const std::string subsets =
        scratch.write("subsets", "petal_width\nsepal_width\npetal_length\n");
    const std::string script = stays ? "while read -r line; do " + answer_zeros + "; done"
                                     : "read -r line; " + answer_zeros;
    const Json result = run_json(with_script(scratch, script) + "--subsets " + subsets);
    EXPECT_DOUBLE_EQ(result["results"][2]["cv_score"], 1.0 / 3);
    EXPECT_EQ(started(scratch).size(), stays ? 1U : 3U);
    expect_none_left(scratch);
  }
}

TEST(EstimatorCommand, EachWayToFailHasItsOwnMessageOnThreadsAndRanks) {
  for (const int ranks : {0, 3}) {
    const Scratch scratch;
    expect_refusal("select data/iris.csv --estimator-command no-such-program",
                   "cannot start 'no-such-program'", ranks);
    expect_refusal(with_script(scratch, "echo out of luck >&2; exit 3", "select"),
                   "exited with status 3. It said: out of luck", ranks);
    expect_refusal(
        with_script(scratch,
                    "sleep 600 & echo $! >> " + scratch.path("ids") + "; echo Loading; wait",
                    "select"),
        "printed 'Loading'", ranks);
    expect_none_left(scratch);
  }
  const Scratch scratch;
  expect_refusal(with_script(scratch, "echo 0 1 2"), "for each of 150 rows");
  expect_refusal(with_script(scratch, "read -r line; (" + answer_zeros + ") | tr 0 3"),
                 "a class from 0 to 2");
  expect_refusal(with_script(scratch, "kill -9 $$"), "signal 9");
  expect_refusal(with_script(scratch, "", "select") + "--model " + scratch.path("model"),
                 "--model cannot save");
  expect_refusal(with_script(scratch, "", "tune"), "no parameters");
}

TEST(EstimatorCommand, OneThatHangsEndsWithTheTimeLimit) {
  const Scratch scratch;
  EXPECT_NE(run_program(with_script(scratch, "exec sleep 600") + "--time-limit 0.3").status, 0);
  expect_none_left(scratch);
}

TEST(EstimatorCommand, ACheckpointKeepsTheWorkFromBeforeItFailed) {
  const Scratch scratch;
  const std::string rest =
      "--validate none --evaluations 20 --checkpoint " + scratch.path("checkpoint");
  const std::string answer = "do " + answer_zeros + "; done";
  expect_refusal(with_script(scratch,
                             "for i in 1 2 3 4 5 6; do read -r line; " + answer_zeros +
                                 "; done; read -r line; exit 1",
                             "select") +
                     rest,
                 "status 1");
  const Json resumed =
      run_json(with_script(scratch, "while read -r line; " + answer, "select") + rest);
  const std::size_t starts = 4 * 6;
  EXPECT_GT(resumed["from_checkpoint"], starts);
}

}  // namespace
}  // namespace swarmsift::testing
