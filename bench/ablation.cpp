// Leaves out each step of the default selector in turn. For each table it prints the held-out
// accuracy of the default, then what each variant gains or loses, with the mean sizes in brackets.
//
//   build/bench/ablation RUNS FILE...

#include <fmt/core.h>

#include <filesystem>
#include <string>
#include <vector>

#include "core/numbers.hpp"
#include "evaluate/fitting.hpp"
#include "jobs/select/choice.hpp"
#include "jobs/select/space.hpp"
#include "swarmsift/error.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t most_training_rows = 1200;

std::vector<std::pair<std::string, Pipeline>> variants() {
  const Pipeline whole{.is_answer = false};
  std::vector<std::pair<std::string, Pipeline>> all{{"default", whole},
                                                    {"-swarm", {whole.starts, false, false}}};
  for (const Start start : whole.starts) {
    std::erase(all.emplace_back(fmt::format("-{}", name_of(start)), whole).second.starts, start);
  }
  return all;
}

/// The mean accuracy and size.
std::pair<double, double> measure(const Table& table, const Pipeline& pipeline, std::size_t runs,
                                  const Runtime& runtime) {
  const SelectOptions options{.scoring = {.metric = Metric::accuracy}};
  const SubsetSpace space = allowed_subsets(table, options);
  const Learner learn = [&](const View& training, const Runtime& step, bool is_answer) {
    if (is_answer) return Fit{};
    const Choice choice = choose_from_starts(training, space, options, pipeline, step);
    const Recipe recipe{choice.features, choice.factors, true};
    return Fit{.size = choice.features.size(),
               .predict = [&, training, recipe](const View& test, const Runtime& pool) {
                 return predict_held_out(training, test, recipe, {}, options.scoring, pool);
               }};
  };
  const double fraction =
      std::max(0.3, 1 - most_training_rows / static_cast<double>(table.row_count()));
  const Assessment assessment =
      assess(table, learn, {.test_fraction = fraction, .runs = runs}, Metric::accuracy, "", runtime)
          .assessment;
  std::vector<double> sizes;
  for (const RunRecord& record : assessment.runs) sizes.push_back(static_cast<double>(record.size));
  return {100 * assessment.held_out.value().score.value, mean_of(sizes)};
}

void print_ablation(std::size_t runs, const std::vector<std::string>& paths) {
  const Runtime runtime({.seed = 1});
  fmt::print("{:18}", "");
  for (const auto& [name, pipeline] : variants()) fmt::print("{:>13.12}", name);
  std::vector<double> means(variants().size());
  for (const std::string& path : paths) {
    const Table table = read_table(path);
    fmt::print("\n{:18.17}", std::filesystem::path(path).stem().stem().string());
    double base = 0;
    for (std::size_t v = 0; v < means.size(); ++v) {
      const auto [accuracy, size] = measure(table, variants()[v].second, runs, runtime);
      fmt::print("{:7.1f} ({:3.0f})", accuracy - base, size);
      means[v] += (accuracy - base) / static_cast<double>(paths.size());
      if (v == 0) base = accuracy;
    }
    std::fflush(stdout);
  }
  fmt::print("\n{:18}", "mean");
  for (const double mean : means) fmt::print("{:7.2f}      ", mean);
  fmt::print("\n");
}

}  // namespace
}  // namespace swarmsift

int main(int argc, char** argv) try {
  if (argc < 3) throw swarmsift::InputError("usage: ablation RUNS FILE...");
  swarmsift::print_ablation(std::stoul(argv[1]), {argv + 2, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
