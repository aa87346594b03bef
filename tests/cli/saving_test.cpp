#include <fmt/core.h>
#include <gmock/gmock.h>

#include "cluster_job.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string quick_select = "select data/iris.csv --seed 1 --evaluations 30 --outer-folds 2 ";
const std::vector<std::string> select_outputs{"--result", "--html", "--save-splits", "--output",
                                              "--model"};

/// Every file of `select`, each named after its option, but with one on a full disk.
std::string outputs_in(const Scratch& scratch, const std::string& full = "") {
  std::string arguments;
  for (const std::string& option : select_outputs) {
    arguments += option + " " + (option == full ? "/dev/full" : scratch.path(option)) + " ";
  }
  return arguments;
}

void expect_saved(const Scratch& scratch, const std::string& but = "") {
  for (const std::string& option : select_outputs) {
    if (option == but) continue;
    EXPECT_NE(read_file(scratch.path(option)), "") << option;
  }
}

TEST(Saving, TheResultFileHoldsTheJsonWhileTheTextPrints) {
  const Scratch scratch;
  const std::string path = scratch.path("result");
  const std::string model = scratch.path("model");
  for (const std::string& job :
       {"rules data/iris.csv --seed 1 --model " + model, "predict " + model + " data/iris.csv",
        std::string("inspect data/iris.csv"), std::string("minimize sphere --seed 1")}) {
    const Outcome outcome = run_program(fmt::format("{} --result {}", job, path));
    EXPECT_THAT(outcome.out, ::testing::MatchesRegex("[^{].+")) << job;
    EXPECT_EQ(answer_in(Json::parse(read_file(path))), answer_in(run_json(job))) << job;
  }
}

TEST(Saving, AFullDiskUnderOneFileCostsNoOtherAndFailsTheJob) {
  for (const std::string& full : select_outputs) {
    const Scratch scratch;
    const Outcome outcome = run_program(quick_select + outputs_in(scratch, full));
    EXPECT_EQ(outcome.status, 1) << full;
    EXPECT_THAT(outcome.errors(), ElementsAre(HasSubstr("/dev/full: cannot write it: No space")));
    EXPECT_THAT(outcome.out, StartsWith("Held-out"));
    expect_saved(scratch, full);
  }
}

TEST(Saving, ATraceThatCannotBeWrittenFailsTheJob) {
  const Outcome outcome = run_program("rules data/iris.csv --quiet --trace /dev/full");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors(), ElementsAre(HasSubstr("the trace /dev/full")));
  EXPECT_THAT(outcome.out, StartsWith("Held-out"));
}

using SavingOnRanks = OnRanks;

TEST_F(SavingOnRanks, AResultThatCannotBeSavedFailsTheJob) {
  const Scratch scratch;
  const Outcome outcome = run_program(quick_select + outputs_in(scratch, "--result"), 2);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors(), ElementsAre(HasSubstr("/dev/full")));
  expect_saved(scratch, "--result");
}

TEST(Saving, BrokenStandardStreamsCostNoFile) {
  // Descriptor 4 is a pipe whose only reader has gone.
  for (const char* streams : {">/dev/full", ">&4 2>&4", "<&- >&- 2>&-"}) {
    SCOPED_TRACE(streams);
    const Scratch scratch;
    const Outcome outcome = run_shell(fmt::format(
        "mkfifo {0}; exec 3<>{0} 4>{0} 3<&-; {1}{2}{3} --checkpoint {4} {5}", scratch.path("pipe"),
        program(), quick_select, outputs_in(scratch), scratch.path("checkpoint"), streams));
    EXPECT_EQ(outcome.status, 1);
    expect_saved(scratch);
    EXPECT_THAT(read_file(scratch.path("checkpoint")), ::testing::Not(HasSubstr("Held-out")));
  }
}

TEST(Saving, ARefusalKeepsItsStatusWithoutStandardError) {
  EXPECT_EQ(run_program("select no-such.csv 2>&-").status, 2);
}

TEST(Saving, WritesThroughABindMountEvenInAReadOnlyFolder) {
  if (run_shell("unshare -rm mount --bind /tmp /tmp").status != 0) GTEST_SKIP() << "no mounts";
  for (const char* mode : {"rw", "ro"}) {
    const Scratch host;
    const Scratch guest;
    const std::string outside = host.write("result", std::string(100'000, 'x'));
    const std::string inside = guest.write("result", "");
    const Outcome outcome = run_shell(
        fmt::format("unshare -rm sh -ec 'mount --bind -o {0} {1} {1}; mount --bind {2} {3}; "
                    "{4} inspect data/iris.csv --result {3}'",
                    mode, guest.path(""), outside, inside, program()));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(Json::parse(read_file(outside)).at("rows"), 150);
    EXPECT_EQ(run_shell("ls -A " + guest.path("")).out, "result\n");
  }
}

TEST(Saving, AJobThatRunsOutOfTimeGivesAnAnswerAndItsModel) {
  for (const std::string job : {"select --evaluations 1000000000 --no-early-stop --time-limit 1.5",
                                "tune --time-limit 1e-6", "reduce --time-limit 1e-6"}) {
    const Scratch scratch;
    const std::string model = scratch.path("model");
    const Outcome outcome = run_program(fmt::format("{} data/vehicle.csv --model {}", job, model));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, StartsWith("Stopped early"));
    EXPECT_GT(run_json("predict " + model + " data/vehicle.csv").at("accuracy"), 0.3) << job;
  }
}

TEST(Saving, AModelThatWouldOutlastTheTimeLimitIsTrainedOnFewerRows) {
  // LIBSVM would need minutes for so much noise.
  Random random(1);
  std::string rows = "a,b,class\n";
  for (int row = 0; row < 80'000; ++row) {
    rows += std::to_string(random.normal()) + "," + std::to_string(random.normal()) +
            (row % 2 == 0 ? ",x\n" : ",y\n");
  }
  const Scratch scratch;
  const std::string model = scratch.path("model");
  const Json result = run_json("tune " + scratch.write("noise.csv", rows) +
                               " --svm-rows all --validate none --time-limit 0.1 --model " + model);
  EXPECT_THAT(result.at("notes").dump(), HasSubstr("no time for 80000"));
  EXPECT_EQ(run_program("predict " + model + " " + scratch.write("new.csv", "a,b\n0,1\n")).status,
            0);
}

}  // namespace
}  // namespace swarmsift::testing
