#pragma once

#include <string>
#include <vector>

#include "jobs/select/starts.hpp"

namespace swarmsift {

/// The result of one search on some training rows.
struct Choice {
  Subset features;
  /// Factors on the estimator's own parameters, or none.
  Parameters factors;
  /// NaN if time ran out before the subset was scored.
  double cv_score = 0.0;
  /// A good subset for each of some sizes, smallest first.
  std::vector<Judged> front;
  /// All the free groups, best first. A published method has none.
  Order ranking;
  /// The start that the order comes from, or "swarm".
  std::string found_by;
  View search_rows;
  /// With the copies that were merged in those.
  std::size_t search_row_count = 0;
  /// Time ran out before the starts were compared.
  bool is_incomplete = false;
  std::vector<Milestone> convergence;
};

/// The steps of a selection from starts.
struct Pipeline {
  /// The first is kept unless another is clearly better.
  std::vector<Start> starts{Start::kernel_rfe, Start::sharp_kernel_rfe, Start::ridge, Start::scan};
  bool has_swarm = true;
  /// Only a job's answer has its whole front cross-validated, and falls back on a quick ranking.
  bool is_answer = true;
};

/// The default `ap-pso`:
///  1. Each start orders the features, on all the rows and without each fifth of them.
///  2. The start and the size are those that do best on the rows that the orders did not see.
///  3. The swarm begins from there, and carries the estimator's parameters too.
///  4. If it changed anything, the size is chosen again.
/// If time runs out it gives the best so far, or throws Stopped if there is none.
Choice choose_from_starts(const View& training, const SubsetSpace& space,
                          const SelectOptions& options, const Pipeline& pipeline,
                          const Runtime& runtime);

/// The factors on the estimator's parameters that the same swarm finds for fixed features.
Parameters factors_for(const View& training, const Subset& features, const SelectOptions& options,
                       const Runtime& runtime);

/// The published AP-PSO and the methods that its paper compares it with. If time runs out it gives
/// the best so far, or throws Stopped if there is none.
Choice choose_as_published(const View& training, const SubsetSpace& space,
                           const SelectOptions& options, const Runtime& runtime);

}  // namespace swarmsift
