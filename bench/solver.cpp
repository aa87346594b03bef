// Times 10-fold cross-validation by the fast engine and by LIBSVM, on one core, on the same folds
// and the same random halves of each table's features.

#include <fmt/core.h>
#include <hwy/targets.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>

#include "data/encoding.hpp"
#include "data/splits.hpp"
#include "estimators/svm/svm.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift {
namespace {

struct Settings {
  std::string folder;
  std::vector<std::string> tables{"glass",   "sonar", "ionosphere", "pima",
                                  "vehicle", "vowel", "dna",        "satellite"};
  std::size_t subsets = 20;
  std::size_t large_subsets = 2;
  double cost = 10.0;
  std::size_t megabytes = 100;
  bool linear = false;
  bool avx2 = false;
  bool fast_only = false;
};

struct Timing {
  double fast_ms = 0.0;
  double libsvm_ms = 0.0;
  std::size_t predictions = 0;
  std::size_t differences = 0;
};

double cpu_ms() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

Subset random_half(const Table& table, Random& random) {
  Subset features = table.all_features();
  random.shuffle(features);
  features.resize((features.size() + 1) / 2);
  std::ranges::sort(features);
  return features;
}

Timing time_table(const Table& table, const Settings& settings) {
  Random random(1);
  const View sample{table, table.all_rows()};
  const Folds folds = stratified_folds(sample, 10, "", random);
  const Allowance allowance{.memory = settings.megabytes << 20U};
  const std::size_t subsets = table.row_count() > 2000 ? settings.large_subsets : settings.subsets;
  Timing timing;
  for (std::size_t subset = 0; subset < subsets; ++subset) {
    const Subset features = random_half(table, random);
    const Matrix rows =
        encode(sample, features, learn_encodings(sample, features, Scaling::minmax));
    const SvmTask task{
        rows,
        table.labels(),
        table.classes().size(),
        {settings.linear ? Kernel::linear : Kernel::rbf, settings.cost, auto_gamma(rows)}};
    const auto predict = [&](Engine engine, double& mean_ms) {
      const double start = cpu_ms();
      Labels predicted = cross_validate(task, folds, engine, allowance).labels;
      mean_ms += (cpu_ms() - start) / static_cast<double>(subsets);
      return predicted;
    };
    const Labels fast = predict(Engine::fast, timing.fast_ms);
    if (settings.fast_only) continue;
    const Labels reference = predict(Engine::libsvm, timing.libsvm_ms);
    timing.predictions += fast.size();
    for (std::size_t row = 0; row < fast.size(); ++row) {
      timing.differences += fast[row] != reference[row] ? 1 : 0;
    }
  }
  return timing;
}

void print_timings(const Settings& settings) {
  if (settings.avx2) hwy::DisableTargets(HWY_AVX2 - 1);
  fmt::print("{}, {} kernel, C = {}, {} MB of cache; CPU time of one cross-validation\n\n",
             vector_target(), settings.linear ? "linear" : "RBF", settings.cost,
             settings.megabytes);
  fmt::print("| table | fast, ms | LIBSVM, ms | ratio | predictions that differ |\n");
  fmt::print("|---|--:|--:|--:|--:|\n");
  double log_sum = 0.0;
  for (const std::string& name : settings.tables) {
    const std::string path = settings.folder + "/" + name + ".csv";
    const Timing timing =
        time_table(read_table(std::filesystem::exists(path) ? path : path + ".gz"), settings);
    if (settings.fast_only) {
      fmt::print("| {} | {:.3f} | | | |\n", name, timing.fast_ms);
      continue;
    }
    const double ratio = timing.libsvm_ms / timing.fast_ms;
    log_sum += std::log(ratio);
    fmt::print("| {} | {:.3f} | {:.1f} | {:.1f} | {} of {} |\n", name, timing.fast_ms,
               timing.libsvm_ms, ratio, timing.differences, timing.predictions);
  }
  if (settings.fast_only) return;
  fmt::print("| geometric mean | | | {:.1f} | |\n",
             std::exp(log_sum / static_cast<double>(settings.tables.size())));
}

}  // namespace
}  // namespace swarmsift

int main(int argc, char** argv) try {
  swarmsift::Settings settings;
  CLI::App app("Times the fast engine beside LIBSVM.");
  app.add_option("folder", settings.folder, "Holds NAME.csv or NAME.csv.gz")->required();
  app.add_option("--tables", settings.tables, "The tables' names")->delimiter(',');
  app.add_option("--subsets", settings.subsets, "Subsets of each table");
  app.add_option("--large-subsets", settings.large_subsets, "The same, over 2,000 rows");
  app.add_option("--cost", settings.cost, "C");
  app.add_option("--megabytes", settings.megabytes, "Each engine's cache; LIBSVM's default is 100");
  app.add_flag("--linear", settings.linear, "Use the linear kernel");
  app.add_flag("--avx2", settings.avx2, "Use no instructions newer than AVX2");
  app.add_flag("--fast-only", settings.fast_only, "Leave LIBSVM out");
  CLI11_PARSE(app, argc, argv);
  swarmsift::print_timings(settings);
} catch (const std::exception& error) {
  std::fprintf(stderr, "solver: %s\n", error.what());
  return 2;
}
