#pragma once

// The three kinds of work that a fit gives to the pool.

#include <string_view>
#include <vector>

#include "jobs/fuzzy/coded_rows.hpp"
#include "jobs/fuzzy/grid.hpp"
#include "jobs/fuzzy/prune.hpp"
#include "swarms/bit_swarm.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/runtime.hpp"

namespace swarmsift::fuzzy {

struct DiscretisationProblem {
  static constexpr std::string_view name = "fuzzy scales";
  using Candidate = Subset;
  using Score = std::vector<Discretisation>;

  View sample;
  Spacing spacing = Spacing::quantiles;

  std::vector<Discretisation> evaluate(const Subset& features, const Allowance& allowance) const;
  /// One for each of the table's features. Throws Stopped if it is cut short.
  std::vector<Discretisation> run(const Runtime& runtime) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, sample, spacing);
  }
};

/// The paper's fitness, F = w1·correct + w2·Ns + w3·Nr, on the training rows and with w1 = 1.
struct GridProblem {
  static constexpr std::string_view name = "fuzzy grid";
  using Candidate = Bits;
  using Score = double;

  Evidence evidence;
  GridCode code;
  double overlap = 1.0;
  double feature_weight = 0.0;
  double rule_weight = 0.0;
  CodedRows rows;

  void prepare() { rows = CodedRows(evidence); }
  double evaluate(const Bits& bits, const Allowance& allowance) const;
  void run(BitStringSearch& search, const Runtime& runtime) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, evidence, code, overlap, feature_weight, rule_weight);
  }
};

struct PruneProblem {
  static constexpr std::string_view name = "fuzzy pruning";
  using Candidate = Draft;
  using Score = Draft;

  Evidence evidence;
  RuleCaps caps;
  CodedRows rows;

  void prepare() { rows = CodedRows(evidence); }
  Draft evaluate(const Draft& draft, const Allowance& allowance) const {
    return prune(rows, draft, caps, allowance);
  }
  /// Prunes each start for a few rounds, and gives the best. If it is cut short before any round
  /// ends, that is the first start.
  Draft run(std::vector<Draft> starts, const Runtime& runtime) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, evidence, caps);
  }
};

void add_problems(Problems& problems);

}  // namespace swarmsift::fuzzy
