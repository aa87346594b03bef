#include "runtime/topology.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <numeric>

namespace swarmsift::testing {
namespace {

Place node_of_16_cores(const std::string& host, std::size_t quota = SIZE_MAX) {
  Place place{.host = host, .cores = std::vector<int>(16), .cpu_quota = quota, .arithmetic = "FMA"};
  std::iota(place.cores.begin(), place.cores.end(), 0);
  return place;
}

std::size_t default_threads_on(const std::vector<Place>& places) {
  return Topology(places, {}).thread_pools.front().threads;
}

TEST(Topology, ALoneProcessFillsItsQuota) {
  EXPECT_EQ(default_threads_on({node_of_16_cores("a")}), 16U);
  const Topology limited({node_of_16_cores("a", 3)}, {.threads = 4});
  EXPECT_EQ(default_threads_on(limited.places), 3U);
  EXPECT_FALSE(limited.oversubscribes(3));
  EXPECT_TRUE(limited.oversubscribes(4));
}

TEST(Topology, RanksTakeSlurmsCpusForEachTaskAsFarAsTheirHostHasThem) {
  const std::vector<Place> two(2, node_of_16_cores("a"));
  EXPECT_EQ(default_threads_on(two), 1U);
  setenv("SLURM_CPUS_PER_TASK", "6", 1);
  EXPECT_EQ(default_threads_on(two), 6U);
  EXPECT_EQ(default_threads_on(std::vector<Place>(4, two.front())), 4U);
  EXPECT_EQ(default_threads_on(std::vector<Place>(20, two.front())), 1U);
  unsetenv("SLURM_CPUS_PER_TASK");
}

TEST(Topology, NamesTheNodeThatWouldSpoilARepeatableRun) {
  std::vector<Place> places{node_of_16_cores("a"), node_of_16_cores("b"), node_of_16_cores("old")};
  places.back().arithmetic = "no FMA";
  EXPECT_THAT([&] { Topology(places, {.seed = 1}); },
              ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("rank 2 on old")));
  EXPECT_EQ(Topology(places, {}).workers.size(), 3U);
}

}  // namespace
}  // namespace swarmsift::testing
