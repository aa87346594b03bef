#include "cluster_job.hpp"

namespace swarmsift::testing {
namespace {

class Transport : public OnRanks {
 protected:
  static Outcome probe(const std::string& what, int ranks, const std::string& options = "") {
    const std::string launch = program(ranks, options);
    const std::filesystem::path build = std::filesystem::path(SWARMSIFT_PROGRAM).parent_path();
    return run_shell(launch.substr(0, launch.rfind(SWARMSIFT_PROGRAM)) +
                     (build / "tests/cluster_probe ").string() + what);
  }
};

TEST_F(Transport, CarriesTablesAndMessagesOfAnySizeForTwoRuntimesInTurn) {
  for (const std::string ranks : {"0", "01", "01234"}) {
    const Outcome outcome = probe("mirror", static_cast<int>(ranks.size()));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, (ranks + "\n").append(ranks + "\n"));
  }
}

TEST_F(Transport, WorkersExceptionEndsTheJobWithItsMessage) {
  const Outcome outcome = probe("throw", 3);
  EXPECT_EQ(outcome.status, 1);
  ASSERT_EQ(outcome.errors().size(), 1U) << outcome.err;
  EXPECT_TRUE(outcome.errors().front().starts_with("swarmsift: rank 2 on ")) << outcome.err;
  EXPECT_TRUE(outcome.errors().front().ends_with(": the gears jammed")) << outcome.err;
}

TEST_F(Transport, BadInputThatAWorkerFindsIsStillBadInput) {
  const Outcome outcome = probe("refuse", 2);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.errors(), std::vector<std::string>{"swarmsift: the number is too high."});
}

TEST_F(Transport, NamesAProblemThatWasNotRegistered) {
  const Outcome outcome = probe("unknown", 2);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(has_words(outcome.err, "problem 'terrain'")) << outcome.err;
}

TEST_F(Transport, NoRankSpinsWhileItWaits) {
  const Outcome outcome = probe("idle", 2);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_LT(std::stod(outcome.out), 0.2) << "of a core";
}

}  // namespace
}  // namespace swarmsift::testing
