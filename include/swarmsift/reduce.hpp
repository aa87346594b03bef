#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/names.hpp"
#include "swarmsift/optimizer.hpp"
#include "swarmsift/runtime.hpp"
#include "swarmsift/scoring.hpp"
#include "swarmsift/table.hpp"
#include "swarmsift/tune.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

enum class ReduceAlgorithm : std::uint8_t { cqpso, qpso, pso, greedy };

inline Names<ReduceAlgorithm> names_of(ReduceAlgorithm /*tag*/) {
  return with_names_of<Optimizer, ReduceAlgorithm>({{"cqpso", ReduceAlgorithm::cqpso},
                                                    {"qpso", ReduceAlgorithm::qpso},
                                                    {"pso", ReduceAlgorithm::pso},
                                                    {"greedy", ReduceAlgorithm::greedy}});
}

/// The first step that reached the reduct's size. The greedy search runs first, then the proof.
enum class FoundBy : std::uint8_t { core, swarm, greedy, repair, proof };

inline Names<FoundBy> names_of(FoundBy /*tag*/) {
  return {{"core", FoundBy::core},
          {"swarm", FoundBy::swarm},
          {"greedy", FoundBy::greedy},
          {"repair", FoundBy::repair},
          {"proof", FoundBy::proof}};
}

struct ReduceOptions {
  ReduceAlgorithm algorithm = ReduceAlgorithm::cqpso;
  std::size_t particles = 30;
  /// Proposals, repeats included. Unset: 12,000, or fewer on a large table, and at most 1,200 once
  /// the smallest size is proved.
  std::optional<std::size_t> evaluations;
  /// The swarm as published: it never starts afresh, and begins with half of all attributes.
  bool plain = false;
  /// End the swarm once it reaches the lower bound.
  bool early_stop = true;
  /// Without the proof, the answer is the algorithm's own, repaired.
  bool prove = true;
  /// The exact search's limit, in millions of steps. A thousand take about a second.
  std::size_t proof_work = 1000;

  /// The SVMs that check the reduct are tuned with these.
  ScoringOptions scoring{.svm = {.max_rows = 10'000}};
  TuneBudget tuning{.evaluations = 24};
  /// Also tune an SVM for the answer, as `train_reduct_svm` wants.
  bool tune_answer = false;
  ValidationOptions validation;
};

struct FeatureCuts {
  std::string feature;
  /// Ascending. A value on a cut is below it.
  std::vector<double> cuts;
};

struct Reduction {
  /// A reduct, in column order: it has the dependency of all attributes, and none of it can go. It
  /// is empty if that dependency is 0.
  std::vector<std::string> features;
  std::size_t feature_count = 0;
  std::vector<std::string> core;
  /// Some other reducts of the same size.
  std::vector<std::vector<std::string>> other_reducts;
  /// The rows whose class the attributes settle, and their share.
  std::size_t positive_rows = 0;
  double dependency = 0.0;
  double full_dependency = 0.0;

  FoundBy found_by = FoundBy::core;
  /// No reduct is smaller.
  std::size_t lower_bound = 0;
  /// The algorithm's own subset, before repair and proof.
  std::size_t swarm_size = 0;
  double swarm_dependency = 0.0;
  /// For every numeric feature.
  std::vector<FeatureCuts> cuts;
  /// Those of `features` that have a value of their own in most rows, as an id has.
  std::vector<std::string> id_like;

  /// Set with `tune_answer`, unless the reduct is empty.
  std::optional<SvmOptions> svm;
  /// A record's `training_score` is its dependency.
  Assessment assessment;
  /// The `swarm_size` of each record.
  std::vector<std::size_t> swarm_sizes;

  bool proven_minimal() const { return features.size() == lower_bound; }
};

/// Finds a smallest set of attributes that tells the classes apart as well as all of them do. It
/// finishes the cuts and the greedy reduct whatever the time limit.
Reduction reduce(const Table& table, const ReduceOptions& options, const Runtime& runtime);

/// Throws InputError if the reduct is empty.
SvmModel train_reduct_svm(const Table& table, const Reduction& reduction,
                          const ReduceOptions& options, std::optional<std::size_t> memory = {});

}  // namespace swarmsift
