#include "runtime/journal.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "core/files.hpp"
#include "core/machine.hpp"
#include "toy.hpp"

namespace swarmsift::testing {
namespace {

class Checkpoint : public ::testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove(path); }

  RuntimeOptions options() const {
    return {.threads = 2, .checkpoint = path, .identity = {{"--cost", "10"}}};
  }
  void replace(const std::string& bytes) const {
    std::filesystem::remove(path);
    std::ofstream(path, std::ios::binary) << bytes;
  }
  void expect_refused(const RuntimeOptions& changed, const std::string& words) const {
    const std::string before = read_file(path);
    EXPECT_THAT([&] { Runtime{changed}; },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(words)));
    EXPECT_EQ(read_file(path), before);
  }

  std::string path = ::testing::TempDir() + "swarmsift-checkpoint-" + std::to_string(getpid());
};

TEST_F(Checkpoint, OfAProcessorThatRoundsOtherwiseIsRefused) {
  Journal(path, {{arithmetic_key, "an abacus"}}, 1, 0).record({1, 2}, "score");
  expect_refused(options(), "an abacus, but " + host_name());
}

TEST_F(Checkpoint, ResumesWithItsSeedAndEvaluatesNothingTwice) {
  const std::vector<Told> first = climb(Runtime(options()));
  RuntimeOptions other = options();
  other.threads = 5;
  const Runtime resumed(other);
  EXPECT_EQ(climb(resumed), first);
  const Usage usage = resumed.usage();
  EXPECT_EQ(usage.from_checkpoint + usage.from_cache, first.size());
}

TEST_F(Checkpoint, ResumesFromAFileCutAtAnyByte) {
  RuntimeOptions seeded = options();
  seeded.seed = 5;
  const std::vector<Told> first = climb(Runtime(seeded), 12, {0});
  const std::string whole = read_file(path);
  const JournalContents all = parse_journal(whole, path);
  constexpr std::size_t record_bytes = 12 + 16 + sizeof(double);
  const std::size_t header_bytes = whole.size() - all.scores.size() * record_bytes;

  for (std::size_t size = 0; size <= whole.size() && !HasFailure(); ++size) {
    SCOPED_TRACE(size);
    replace(whole.substr(0, size));
    {
      const Runtime runtime(seeded);
      EXPECT_EQ(climb(runtime, 12, {0}), first);
    }
    const std::size_t kept = size < header_bytes ? 0 : (size - header_bytes) / record_bytes;
    EXPECT_EQ(parse_journal(whole.substr(0, size), path).scores.size(), kept);
    EXPECT_EQ(std::filesystem::file_size(path), whole.size());
    EXPECT_EQ(parse_journal(read_file(path), path).scores, all.scores);
  }
}

TEST_F(Checkpoint, NeverGivesAScoreFromADamagedRecord) {
  climb(Runtime(options()), 12);
  const std::string whole = read_file(path);
  const JournalContents all = parse_journal(whole, path);
  for (std::size_t at = whole.find('\n') + 1; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] ^= 1;
    const JournalContents contents = parse_journal(damaged, path);
    EXPECT_LE(contents.whole_size, at);
    for (const auto& [key, score] : contents.scores) EXPECT_EQ(score, all.scores.at(key));
  }
}

TEST_F(Checkpoint, IsNotAppliedToAnotherProblem) {
  climb(Runtime(options()), 12, {0});
  const Runtime runtime(options());
  climb(runtime, 12, {1e-6});
  EXPECT_EQ(runtime.usage().from_checkpoint, 0U);
}

TEST_F(Checkpoint, IsRefusedForAnotherJobAndLeftUntouched) {
  RuntimeOptions changed = options();
  changed.seed = 1;
  climb(Runtime(changed));
  changed.seed = 2;
  expect_refused(changed, "--seed '1', not '2'");
  changed = options();
  changed.identity["--cost"] = "3";
  expect_refused(changed, "--cost '10', not '3'");
  changed = options();
  changed.schedule = Schedule::async;
  expect_refused(changed, "--schedule async");
}

TEST_F(Checkpoint, IsRefusedWhileInUse) {
  const Runtime holder(options());
  holder.usage();
  expect_refused(options(), "another run");
}

TEST_F(Checkpoint, NeverOverwritesAnotherKindOfFile) {
  replace("a,b\n1,2\n");
  expect_refused(options(), "no checkpoint");
  replace("swarmsift checkpoint 2\n");
  expect_refused(options(), "newer format");
}

TEST(FullDisk, IsReportedAndTheSearchGoesOn) {
  std::vector<std::string> notes;
  const Runtime runtime({.threads = 2,
                         .seed = 1,
                         .checkpoint = "/dev/full",
                         .trace = "/dev/full",
                         .on_note = [&](const std::string& note) { notes.push_back(note); }});
  EXPECT_EQ(climb(runtime, 400), climb(Runtime({.threads = 2, .seed = 1}), 400));
  runtime.usage();
  EXPECT_THAT(notes, ::testing::UnorderedElementsAre(::testing::HasSubstr("the checkpoint"),
                                                     ::testing::HasSubstr("the trace")));
}

}  // namespace
}  // namespace swarmsift::testing
