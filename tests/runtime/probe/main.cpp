// A program on the library with problems of its own, which the transport's tests run under mpirun.

#include <cstdlib>
#include <ctime>
#include <iostream>
#include <numeric>

#include "../toy.hpp"
#include "support/tables.hpp"

namespace swarmsift::testing {
namespace {

/// Answers with the hash of the table as this rank has it, and the candidate backwards.
struct Mirror {
  static constexpr std::string_view name = "mirror";
  using Candidate = std::string;
  using Score = std::pair<std::uint64_t, std::string>;

  Table table;

  Score evaluate(const std::string& text, const Allowance& /*allowance*/) const {
    return {Table(table.data()).hash(), {text.rbegin(), text.rend()}};
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, table);
  }
};

/// Sleeps, and answers with the share of a core that its whole rank used meanwhile.
struct Idleness {
  static constexpr std::string_view name = "idleness";
  using Candidate = double;
  using Score = double;

  static double evaluate(double seconds, const Allowance& allowance) {
    const std::clock_t start = std::clock();
    sleep_unless_cancelled(seconds, allowance);
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / seconds;
  }

  template <class Archive>
  void serialize(Archive& /*archive*/, unsigned /*version*/) {}
};

// Under the sync schedule the n-th task goes to the n-th worker, and to no other.
Runtime each_in_turn(Cluster* cluster) {
  return Runtime({.cluster = cluster, .schedule = Schedule::sync});
}

void check_mirror(const Runtime& runtime, std::uint64_t seed) {
  TableData data = noise(5000, 8, 3, seed);
  data.features[1].cells[7] = missing_cell;
  add_groups(data, "patient", 10);
  const Mirror mirror{Table(data)};
  Random random(seed);
  std::vector<std::string> texts;
  for (const std::size_t size : {2'000'000, 0, 1, 255, 257, 4096, 70'000, 1'000'000}) {
    for (char& byte : texts.emplace_back(size, ' ')) byte = static_cast<char>(random.bits());
  }
  const auto answers = runtime.map(mirror, texts);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (answers[i] != mirror.evaluate(texts[i], {})) throw std::runtime_error("a message changed");
  }
  for (const WorkerUsage& worker : runtime.usage().workers) {
    if (worker.evaluations > 0) std::cout << worker.rank;
  }
  std::cout << '\n';
}

int probe(const std::string& what, Cluster* cluster) {
  if (what == "mirror") {
    for (const std::uint64_t seed : {1, 2}) check_mirror(each_in_turn(cluster), seed);
    return 0;
  }
  const Runtime runtime = each_in_turn(cluster);
  std::vector<int> ranks(runtime.worker_count());
  std::iota(ranks.begin(), ranks.end(), 0);
  if (what == "throw") runtime.map(Faulty{ranks.back()}, ranks);
  if (what == "refuse") runtime.map(Faulty{ranks.back(), true}, ranks);
  if (what == "unknown") runtime.map(Terrain{}, ranks);
  if (what == "idle") {
    const auto shares = runtime.map(Idleness{}, std::vector<double>(ranks.size(), 1.0));
    std::cout << *std::max_element(shares.begin(), shares.end()) << '\n';
  }
  return 0;
}

}  // namespace
}  // namespace swarmsift::testing

int main(int /*argc*/, char** argv) {
  using namespace swarmsift::testing;
  swarmsift::Problems problems;
  problems.add<Mirror>();
  problems.add<Idleness>();
  problems.add<Faulty>();
  return swarmsift::launch(problems,
                           [&](swarmsift::Cluster* cluster) { return probe(argv[1], cluster); });
}
