#pragma once

#include <string_view>
#include <vector>

#include "classifier/validator.hpp"
#include "swarm/subset_search.hpp"

namespace swarmsift {

/// The paper's worker: it cross-validates a subset, and judges it against the personal best.
struct SubsetProblem {
  static constexpr std::string_view name = "feature subset";
  using Candidate = Subset;
  using Score = SubsetScore;

  Validator validator;
  SvmOptions svm;
  Dominance dominance;

  void prepare() { validator.prepare(); }
  SubsetScore evaluate(const Subset& features, const Allowance& allowance) const;
  Verdict judge(const SubsetScore& score, const SubsetScore& rival) const {
    return dominance.judge(score, rival);
  }

  /// Returns false if the search was cut short.
  bool run(SubsetSearch& search, const Runtime& runtime) const;
  std::vector<SubsetScore> score(const std::vector<Subset>& subsets, const Runtime& runtime) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, validator, svm, dominance);
  }
};

}  // namespace swarmsift
