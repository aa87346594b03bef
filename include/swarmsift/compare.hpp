#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "swarmsift/runtime.hpp"
#include "swarmsift/table.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

struct NamedTable {
  std::string name;
  Table table;
};

/// One algorithm on one table. Each list has one entry for each run.
struct Performance {
  std::vector<double> scores;
  std::vector<double> sizes;
  /// The mean over the fits. They share the workers, so it is a fair measure only within a study.
  double seconds = 0.0;
  Metric metric = Metric::accuracy;
};

/// The first algorithm against another, by Wilcoxon's signed-rank test over the runs on one table.
struct PairedTest {
  std::size_t table = 0;
  std::size_t algorithm = 0;
  /// Holm's correction covers all of a study's tests.
  double p_score = 1.0;
  double p_size = 1.0;
};

/// Friedman's test over the tables. Rank 1 is the best score, or the smallest size.
struct Ranking {
  std::vector<double> mean_ranks;
  double p = 1.0;
};

struct Comparison {
  std::vector<std::string> algorithms;
  std::vector<std::string> tables;
  /// False if the scores were measured on rows that the searches saw.
  bool held_out = true;
  /// By table, then by algorithm.
  std::vector<std::vector<Performance>> results;
  std::vector<PairedTest> tests;
  Ranking by_score;
  Ranking by_size;
};

/// Runs a job with the algorithm at this position. Its splits must follow from the runtime's seed.
using Contest = std::function<Assessment(std::size_t algorithm, const Table&, const Runtime&)>;

/// Runs every algorithm on every table with the runtime's seed, and so on the same splits. Throws
/// Stopped if any run is unfinished.
Comparison compare_algorithms(const std::vector<std::string>& algorithms,
                              const std::vector<NamedTable>& tables, const Contest& contest,
                              const Runtime& runtime);

}  // namespace swarmsift
