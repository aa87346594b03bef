// How often a job's 95% interval holds the score of its answer on fresh rows, over simulated tables
// of 100 to 400 rows. For `select` and `tune`, the same for the interval of the gain.
//
//   build/bench/coverage rules|fuzzy|select|tune|reduce TABLES_PER_FAMILY [METRIC [nested|holdout]]

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "evaluate/metrics.hpp"
#include "swarmsift/error.hpp"
#include "swarmsift/fuzzy.hpp"
#include "swarmsift/model.hpp"
#include "swarmsift/reduce.hpp"
#include "swarmsift/rules.hpp"
#include "swarmsift/select.hpp"
#include "swarmsift/tune.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t width = 8;
constexpr std::size_t fresh_rows = 5000;

using Cells = std::vector<double>;

/// A way to label a row of standard normal cells, given one more such number as noise.
struct Family {
  std::string name;
  std::function<int(const Cells& x, double noise)> label;
  std::size_t classes = 2;
};

// The interval's formula was chosen on the first five.
std::vector<Family> families() {
  return {{"linear", [](auto& x, auto e) { return x[0] + 0.7 * x[1] + 0.5 * x[2] + 0.8 * e > 0; }},
          {"boxes",
           [](auto& x, auto e) { return ((x[0] > 0 && x[1] > -0.5) || x[2] > 1) != (e > 1.3); }},
          {"noise", [](auto&, auto e) { return e > 0; }},
          {"three classes",
           [](auto& x, auto e) { return x[0] + 0.5 * e > 0.4 ? 2 : int{x[1] + x[2] + e > 0}; }, 3},
          {"nearly clean", [](auto& x, auto e) { return x[0] + 0.4 * x[1] + 0.1 * e > 0; }},
          {"ring", [](auto& x, auto e) { return x[0] * x[0] + x[1] * x[1] + 0.5 * e > 1.4; }},
          {"product", [](auto& x, auto e) { return x[0] * x[1] + 0.5 * x[2] + 0.3 * e > 0; }},
          {"rare class", [](auto& x, auto e) { return x[0] + x[1] + 0.8 * e > 1.7; }},
          {"weak", [](auto& x, auto e) { return x[0] + x[1] + x[2] + x[3] + x[4] + 3 * e > 0; }},
          {"four classes",
           [](auto& x, auto e) { return 2 * (x[0] + x[1] + e > 0) + (x[2] + 0.3 * x[3] > 0); }, 4}};
}

Table draw(const Family& family, std::size_t rows, Random& random) {
  TableData data;
  for (std::size_t f = 0; f < width; ++f) data.features.push_back({fmt::format("x{}", f)});
  for (std::size_t c = 0; c < family.classes; ++c) data.classes.push_back(std::to_string(c));
  Cells cells(width);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t f = 0; f < width; ++f)
      data.features[f].cells.push_back(cells[f] = random.normal());
    data.labels.push_back(static_cast<std::uint32_t>(family.label(cells, random.normal())));
  }
  return Table(std::move(data));
}

struct Answer {
  Assessment assessment;
  Model model;
  /// What the gain is measured against.
  std::optional<Model> baseline;
};

// What an empty reduct stands for.
RuleModel majority_model(const Table& table) {
  const std::vector<std::size_t> counts = View{table, table.all_rows()}.class_counts();
  return {.schema = schema_of(table, {}),
          .default_label =
              static_cast<std::uint32_t>(std::ranges::max_element(counts) - counts.begin())};
}

Answer answer_of(const std::string& job, const Table& table, Metric metric, Validation method,
                 const Runtime& runtime) {
  const ValidationOptions validation{method};
  if (job == "rules") {
    const auto found = learn_rules(table, {.metric = metric, .validation = validation}, runtime);
    return {found.assessment, found.model};
  }
  if (job == "fuzzy") {
    const auto found =
        learn_fuzzy_rules(table, {.metric = metric, .validation = validation}, runtime);
    return {found.assessment, found.model};
  }
  const ScoringOptions scoring{.metric = metric};
  if (job == "reduce") {
    const ReduceOptions options{.scoring = scoring, .tune_answer = true, .validation = validation};
    const Reduction found = reduce(table, options, runtime);
    if (found.features.empty()) return {found.assessment, majority_model(table)};
    return {found.assessment, train_reduct_svm(table, found, options)};
  }
  const std::vector<std::string> all = table.names(table.all_features());
  const auto with_svms = [&](const auto& found, const SvmOptions& baseline) {
    return Answer{found.assessment, train_svm(table, found.features, found.svm, metric),
                  train_svm(table, all, baseline, metric)};
  };
  if (job == "tune")
    return with_svms(tune(table, {.scoring = scoring, .validation = validation}, runtime), {});
  if (job != "select") throw InputError("there is no job '" + job + "'.");
  const SelectOptions only_tuning{
      .include = all, .scoring = scoring, .validation = {Validation::none}};
  return with_svms(select_features(table, {.scoring = scoring, .validation = validation}, runtime),
                   select_features(table, only_tuning, runtime).svm);
}

class Hits {
 public:
  void add(const Estimate& estimate, double truth) {
    ++count_;
    held_ += estimate.low <= truth && truth <= estimate.high ? 1 : 0;
    widths_ += estimate.high - estimate.low;
  }
  std::string text() const {
    if (count_ == 0) return "";
    return fmt::format("{:7.1f}% {:6.1f}", 100 * held_ / count_, 100 * widths_ / count_);
  }

 private:
  double count_ = 0;
  double held_ = 0;
  double widths_ = 0;
};

void print_coverage(const std::string& job, std::size_t tables, Metric metric, Validation method) {
  fmt::print("{:14}{:>8} {:>6}{:>8} {:>6}\n", "", "holds", "width", "gain", "width");
  Hits all_scores;
  Hits all_gains;
  std::uint64_t stream = 0;
  for (const Family& family : families()) {
    Random random(++stream);
    const Table fresh = draw(family, fresh_rows, random);
    const auto truth_of = [&](const Model& model) {
      return score_of(metric, {fresh.labels(), family.classes}, {predict(model, fresh)});
    };
    Hits scores;
    Hits gains;
    for (std::uint64_t seed = 0; seed < tables; ++seed) {
      const Table table = draw(family, 100 + random.below(301), random);
      const Answer answer =
          answer_of(job, table, metric, method, Runtime({.threads = 1, .seed = seed}));
      const HeldOut& held_out = answer.assessment.held_out.value();
      const double truth = truth_of(answer.model);
      for (Hits* hits : {&scores, &all_scores}) hits->add(held_out.score, truth);
      if (!answer.baseline) continue;
      const double gain = truth - truth_of(*answer.baseline);
      for (Hits* hits : {&gains, &all_gains}) hits->add(held_out.gain.value(), gain);
    }
    fmt::print("{:14}{}{}\n", family.name, scores.text(), gains.text());
    std::fflush(stdout);
  }
  fmt::print("{:14}{}{}\n", "all", all_scores.text(), all_gains.text());
}

template <class Choice>
Choice chosen(const std::string& text) {
  for (const auto& [name, value] : names_of(Choice{})) {
    if (name == text) return value;
  }
  throw InputError("'" + text + "' is no metric or method.");
}

}  // namespace
}  // namespace swarmsift

int main(int argc, char** argv) try {
  using namespace swarmsift;
  if (argc < 3) throw InputError("usage: coverage JOB TABLES_PER_FAMILY [METRIC [METHOD]]");
  print_coverage(argv[1], std::stoul(argv[2]), chosen<Metric>(argc > 3 ? argv[3] : "accuracy"),
                 chosen<Validation>(argc > 4 ? argv[4] : "nested"));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
