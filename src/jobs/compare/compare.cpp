#include "swarmsift/compare.hpp"

#include <map>

#include "core/numbers.hpp"
#include "jobs/compare/rank_tests.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

Performance performance_of(const Assessment& assessment) {
  std::map<std::size_t, std::vector<double>> sizes;
  std::vector<double> seconds;
  Performance performance{.metric = assessment.metric};
  for (const RunRecord& record : assessment.runs) {
    sizes[record.run].push_back(static_cast<double>(record.size));
    seconds.push_back(record.seconds);
    if (!assessment.held_out) performance.scores.push_back(record.training_score);
  }
  if (assessment.held_out) performance.scores = assessment.held_out->run_scores;
  for (const auto& [run, of_folds] : sizes) performance.sizes.push_back(mean_of(of_folds));
  performance.seconds = mean_of(seconds);
  return performance;
}

std::vector<PairedTest> paired_tests_of(const std::vector<std::vector<Performance>>& results) {
  std::vector<PairedTest> tests;
  std::vector<double> p_scores;
  std::vector<double> p_sizes;
  for (std::size_t table = 0; table < results.size(); ++table) {
    const std::vector<Performance>& row = results[table];
    for (std::size_t algorithm = 1; algorithm < row.size(); ++algorithm) {
      tests.push_back({table, algorithm});
      p_scores.push_back(wilcoxon_p(row.front().scores, row[algorithm].scores));
      p_sizes.push_back(wilcoxon_p(row.front().sizes, row[algorithm].sizes));
    }
  }
  p_scores = holm_corrected(p_scores);
  p_sizes = holm_corrected(p_sizes);
  for (std::size_t i = 0; i < tests.size(); ++i) {
    tests[i].p_score = p_scores[i];
    tests[i].p_size = p_sizes[i];
  }
  return tests;
}

template <class Measure>
Ranking rank_by(const std::vector<std::vector<Performance>>& results, Measure lower_is_better) {
  std::vector<std::vector<double>> blocks;
  for (const std::vector<Performance>& row : results)
    std::ranges::transform(row, std::back_inserter(blocks.emplace_back()), lower_is_better);
  return friedman(blocks);
}

}  // namespace

Comparison compare_algorithms(const std::vector<std::string>& algorithms,
                              const std::vector<NamedTable>& tables, const Contest& contest,
                              const Runtime& runtime) {
  if (algorithms.empty() || tables.empty())
    throw InputError("a comparison needs an algorithm and a table.");
  Comparison comparison{.algorithms = algorithms,
                        .results = {tables.size(), std::vector<Performance>(algorithms.size())}};
  // One at a time, so that no algorithm's time includes another's work.
  const auto entries = static_cast<double>(tables.size() * algorithms.size());
  double done = 0;
  for (std::size_t table = 0; table < tables.size(); ++table) {
    comparison.tables.push_back(tables[table].name);
    for (std::size_t algorithm = 0; algorithm < algorithms.size(); ++algorithm, ++done) {
      const Runtime step =
          runtime.step("table " + std::to_string(table + 1) + "/" + algorithms[algorithm],
                       done / entries, (done + 1) / entries);
      const Assessment assessment =
          contest(algorithm, tables[table].table, step.with_seed(runtime.seed()));
      if (!assessment.is_complete) throw Stopped();
      comparison.held_out = assessment.held_out.has_value();
      comparison.results[table][algorithm] = performance_of(assessment);
    }
  }
  comparison.tests = paired_tests_of(comparison.results);
  comparison.by_score = rank_by(comparison.results, [](const Performance& each) {
    return (is_loss(each.metric) ? 1 : -1) * mean_of(each.scores);
  });
  comparison.by_size =
      rank_by(comparison.results, [](const Performance& each) { return mean_of(each.sizes); });
  return comparison;
}

}  // namespace swarmsift
