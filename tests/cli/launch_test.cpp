#include <gmock/gmock.h>

#include "cluster_job.hpp"
#include "core/machine.hpp"

namespace swarmsift::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string tiny_job = "minimize sphere --evaluations 60 --seed 1 --json ";
// Open MPI aborts when it starts with this.
const std::string broken_mpi = "OMPI_MCA_pml=absent ";
const std::string pmix_step = "SLURM_STEP_NUM_TASKS=3 SLURM_PROCID=0 PMIX_RANK=0 ";

Outcome run_with(const std::string& variables, const std::string& arguments = tiny_job) {
  return run_shell(variables + " " + program() + arguments);
}

std::size_t workers_of(const Outcome& outcome) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return Json::parse(outcome.out).at("workers").size();
}

TEST(Launch, RefusesSlurmTasksThatCannotReachEachOther) {
  const Outcome outcome = run_with("SLURM_STEP_NUM_TASKS=4");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("srun --mpi=pmix"));
}

TEST(Launch, ALoneProcessStartsNoMpi) {
  for (const std::string& marks :
       {std::string("SLURM_STEP_NUM_TASKS=1 PMIX_RANK=0"), std::string("PMI_SIZE=1 PMI_RANK=0"),
        std::string("OMPI_COMM_WORLD_SIZE=1"), pmix_step + "SLURM_PTY_PORT=1 SLURM_TASK_PID=$$",
        std::string("SLURM_STEP_NUM_TASKS=3 SLURM_PTY_PORT=1 SLURM_TASK_PID=$$"),
        pmix_step + "SWARMSIFT_MPI=off"}) {
    EXPECT_EQ(run_with(broken_mpi + marks).status, 0) << marks;
  }
}

TEST(Launch, AStepThatWasStartedFromSlurmsShellIsNoShell) {
  const std::string task =
      "env SLURM_STEP_NUM_TASKS=3 SLURM_PTY_PORT=1 SLURM_TASK_PID=$$ " + program() + tiny_job;
  EXPECT_THAT(run_shell("sh -c 'exec " + task + "'").err, HasSubstr("3 tasks"))
      << "the program is the task";
  EXPECT_THAT(run_shell("echo | sh -c '" + task + "; exit $?'").err, HasSubstr("3 tasks"))
      << "a wrapper is the task";
}

TEST(Launch, HelpAndVersionStartNoMpiAndPrintOnce) {
  for (const char* request : {"--version", "--help", "select --help"}) {
    const std::string expected = run_program(request).out;
    EXPECT_EQ(run_with(broken_mpi + pmix_step + "SWARMSIFT_MPI=on", request).out, expected);
    EXPECT_EQ(run_program(request, 3).out, expected);
  }
}

TEST(Launch, RefusesAnUnknownValueOfItsSwitch) {
  EXPECT_THAT(run_with("SWARMSIFT_MPI=maybe").errors(), ElementsAre(HasSubstr("auto, on or off")));
}

using LaunchWithMpi = OnRanks;

TEST_F(LaunchWithMpi, TheSwitchStartsItWithoutALauncher) {
  EXPECT_EQ(run_with("SWARMSIFT_MPI=on").status, 0);
  EXPECT_NE(run_with(broken_mpi + "SWARMSIFT_MPI=on").status, 0);
}

TEST_F(LaunchWithMpi, RefusesTheLauncherOfAnotherMpi) {
  for (const auto& [marks, name] :
       {std::pair("PMI_SIZE=3 PMI_RANK=1 MPI_LOCALNRANKS=3", "MPICH"),
        {"OMPI_COMM_WORLD_SIZE=3 OMPI_COMM_WORLD_RANK=0 OMPI_VERSION=9.9", "Open MPI 9.9"}}) {
    const Outcome outcome = run_with(marks);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.errors(), ElementsAre(AllOf(HasSubstr(name), HasSubstr("this build's"))));
  }
}

TEST_F(LaunchWithMpi, RefusesASeedOnRanksThatRoundDifferently) {
  if (run_shell("grep -qw fma /proc/cpuinfo").status != 0) GTEST_SKIP() << "no FMA to turn off";
  const auto mixed = [](const std::string& job) {
    return run_shell(program(1) + job +
                     " : -np 1 env GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2 " + program() +
                     job);
  };
  EXPECT_THAT(mixed(tiny_job).errors(), ElementsAre(HasSubstr("rank 1 on " + host_name())));
  EXPECT_EQ(workers_of(mixed(tiny_job + "--schedule async")), 2U);
}

TEST(Cores, ALoneProcessTakesWhatSlurmGrants) {
  const std::size_t cores = std::min(allowed_cores().size(), cpu_quota());
  EXPECT_EQ(workers_of(run_with("SLURM_CPUS_ON_NODE=1")), 1U);
  EXPECT_EQ(workers_of(run_with("SLURM_STEP_NUM_TASKS=1 PMIX_RANK=0 SLURM_CPUS_ON_NODE=9999")),
            cores);
  EXPECT_EQ(workers_of(run_with("SLURM_CPUS_ON_NODE=1", tiny_job + "--threads 3")), 3U);
}

/// The folders of a machine's /proc and /sys, with these files.
void fill(const Scratch& root, const std::map<std::string, std::string>& files) {
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root.path(name)).parent_path());
    root.write(name, text + "\n");
  }
}

TEST(Cores, TheLowestQuotaAboveACgroupHolds) {
  const Scratch root;
  EXPECT_EQ(cpu_quota(root.path("")), SIZE_MAX);
  fill(root, {{"proc/self/cgroup", "0::/pods/one/app"},
              {"sys/fs/cgroup/pods/cpu.max", "800000 100000"},
              {"sys/fs/cgroup/pods/one/cpu.max", "250000 100000"},
              {"sys/fs/cgroup/pods/one/memory.max", "4096"},
              {"sys/fs/cgroup/pods/one/app/cpu.max", "max 100000"},
              {"sys/fs/cgroup/pods/one/app/memory.max", "max"},
              {"sys/fs/cgroup/pods/two/cpu.max", "1000 100000"}});
  EXPECT_EQ(cpu_quota(root.path("")), 3U);
  EXPECT_EQ(memory_limit(root.path("")), 4096U);
}

TEST(Cores, AContainerOfVersionOneSeesItsQuotaAtTheRoot) {
  const Scratch root;
  fill(root,
       {{"proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/1f\n3:memory:/docker/1f"},
        {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1"},
        {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000"},
        {"sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1000"},
        {"sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "50000"},
        {"sys/fs/cgroup/memory/memory.limit_in_bytes", "8192"}});
  EXPECT_EQ(cpu_quota(root.path("")), SIZE_MAX);
  fill(root, {{"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000"}});
  EXPECT_EQ(cpu_quota(root.path("")), 2U);
  EXPECT_EQ(memory_limit(root.path("")), 8192U);
}

}  // namespace
}  // namespace swarmsift::testing
