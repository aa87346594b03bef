// Leaves out each of the default selector's additions in turn, and prints the held-out accuracy
// against all features, in points, with the share of features kept.
//
//   build/bench/ablation RUNS FILE...

#include <fmt/core.h>

#include <filesystem>
#include <string>
#include <vector>

#include "core/numbers.hpp"
#include "evaluate/fitting.hpp"
#include "jobs/select/consensus.hpp"
#include "jobs/select/space.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift {
namespace {

struct Variant {
  std::string name;
  Additions additions;
  SelectAlgorithm algorithm = SelectAlgorithm::ap_pso;
};

struct Outcome {
  double gain = 0.0;
  double kept = 0.0;
};

Outcome try_variant(const Table& table, const Variant& variant, std::size_t runs,
                    const Runtime& runtime) {
  const SelectOptions options{.algorithm = variant.algorithm};
  const SubsetSpace space = allowed_subsets(table, options);
  const Learner learn = [&](const View& training, const Runtime& step, bool is_answer) {
    if (is_answer) return Fit{};
    const Subset features =
        (variant.algorithm == SelectAlgorithm::ap_pso
             ? choose_by_consensus(training, space, options, step, variant.additions)
             : choose_by_baseline(training, space, options, step))
            .chosen.features;
    return Fit{.size = features.size(),
               .predict = [training, features](const View& test, const Runtime& pool) {
                 return predict_held_out(training, test, {features},
                                         {training.table.all_features()}, {}, pool);
               }};
  };
  const Assessment assessment =
      assess(table, learn, {.test_fraction = 0.3, .runs = runs}, Metric::accuracy, "", runtime)
          .assessment;
  std::vector<double> gains;
  std::vector<double> kept;
  for (const RunRecord& record : assessment.runs) {
    gains.push_back(record.held_out_score.value_or(0) - record.all_features_score.value_or(0));
    kept.push_back(static_cast<double>(record.size) / static_cast<double>(table.features().size()));
  }
  return {mean_of(gains), mean_of(kept)};
}

void print_ablation(std::size_t runs, const std::vector<std::string>& paths) {
  const std::vector<Variant> variants{{"default", {}},
                                      {"no third clause", {.third_clause = false}},
                                      {"no smooth score", {.smooth_score = false}},
                                      {"no ranking", {.ranking = false}},
                                      {"size on seen rows", {.unseen_sizing = false}},
                                      {"no islands or votes", {.islands = false}},
                                      {"as published", {}, SelectAlgorithm::ap_pso_plain}};
  const Runtime runtime({.seed = 1});
  std::vector<Table> tables;
  fmt::print("{:20}", "");
  for (const std::string& path : paths) {
    tables.push_back(read_table(path));
    fmt::print("{:>12.11}", std::filesystem::path(path).stem().string());
  }
  fmt::print("{:>13}\n", "mean");
  for (const Variant& variant : variants) {
    fmt::print("{:20}", variant.name);
    Outcome sum;
    for (const Table& table : tables) {
      const auto [gain, kept] = try_variant(table, variant, runs, runtime);
      fmt::print("{:+6.1f} ({:3.0f})", 100 * gain, 100 * kept);
      sum = {sum.gain + gain, sum.kept + kept};
    }
    const double scale = 100 / static_cast<double>(tables.size());
    fmt::print("{:+7.2f} ({:3.0f})\n", scale * sum.gain, scale * sum.kept);
    std::fflush(stdout);
  }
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
