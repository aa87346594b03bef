#include "jobs/reduce/tasks.hpp"

#include <algorithm>

#include "jobs/reduce/greedy.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t shortest_shortlist = 100;

struct CutsProblem {
  static constexpr std::string_view name = "cuts";
  using Candidate = std::uint32_t;
  using Score = Cuts;

  View sample;
  std::vector<double> n_log_n;

  void prepare() { n_log_n = n_log_n_up_to(sample.rows.size()); }

  Cuts evaluate(std::uint32_t feature, const Allowance& allowance) const {
    return mdl_cuts(sample, feature, n_log_n, allowance);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, sample);
  }
};

/// A problem that is a decision table alone, and whose candidates are subsets.
struct OnDecisionTable {
  using Candidate = Subset;

  DecisionTable table;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, table);
  }
};

struct GreedyProblem : OnDecisionTable {
  static constexpr std::string_view name = "greedy reduct";
  using Score = GreedyReduct;

  GreedyReduct evaluate(const Subset& start, const Allowance& allowance) const {
    const Subset greedy = complete(table, start, allowance);
    const Subset reduct = prune(table, greedy, allowance);
    GreedyReduct baseline{greedy.size(), reduct, core_of(table, reduct, allowance)};
    const std::size_t promising = std::max(shortest_shortlist, 3 * reduct.size());
    if (table.attribute_count() <= promising) {
      baseline.shortlist = table.all_attributes();
    } else {
      std::ranges::set_union(reduct, most_discerning(table, baseline.core, promising, allowance),
                             std::back_inserter(baseline.shortlist));
    }
    return baseline;
  }
};

struct DependencyProblem : OnDecisionTable {
  static constexpr std::string_view name = "positive rows";
  using Score = std::size_t;

  std::size_t evaluate(const Subset& attributes, const Allowance& /*allowance*/) const {
    return table.positive_rows(attributes);
  }
};

struct RepairProblem : OnDecisionTable {
  static constexpr std::string_view name = "reduct repair";
  using Score = Subset;

  Subset evaluate(const Subset& attributes, const Allowance& allowance) const {
    return prune(table, complete(table, attributes, allowance), allowance);
  }
};

struct ProofProblem {
  static constexpr std::string_view name = "reduct proof";
  /// The limit on its work.
  using Candidate = std::uint64_t;
  using Score = Proof;

  DecisionTable table;
  GreedyReduct baseline;

  Proof evaluate(std::uint64_t work, const Allowance& allowance) const {
    return prove(table, baseline.core, baseline.reduct.size(), work, allowance);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, table, baseline);
  }
};

}  // namespace

std::vector<Cuts> run_discretiser(const View& sample, const Runtime& runtime) {
  const std::vector<Column>& columns = sample.table.features();
  Subset numeric = sample.table.all_features();
  std::erase_if(numeric, [&](std::uint32_t f) { return columns[f].kind != ColumnKind::numeric; });
  std::vector<Cuts> cuts(columns.size());
  if (numeric.empty()) return cuts;
  std::vector<Cuts> found = runtime.map(CutsProblem{sample}, numeric);
  for (std::size_t i = 0; i < numeric.size(); ++i) cuts[numeric[i]] = std::move(found[i]);
  return cuts;
}

GreedyReduct run_greedy(const DecisionTable& table, const Runtime& runtime) {
  return runtime.map(GreedyProblem{{table}}, {Subset()}).front();
}

Proof run_proof(const DecisionTable& table, const GreedyReduct& baseline, std::uint64_t work,
                const Runtime& runtime) {
  return runtime.map(ProofProblem{table, baseline}, {work}).front();
}

void run_search(ReductSearch& search, const DecisionTable& table, const Runtime& runtime) {
  runtime.run(search, DependencyProblem{{table}});
}

Repairer open_repair(const DecisionTable& table, const Runtime& runtime) {
  return [open = runtime.open(RepairProblem{{table}})](const std::vector<Subset>& subsets) mutable {
    return open.map(subsets, 1.0);
  };
}

void add_reduce_problems(Problems& problems) {
  problems.add<CutsProblem>();
  problems.add<GreedyProblem>();
  problems.add<DependencyProblem>();
  problems.add<RepairProblem>();
  problems.add<ProofProblem>();
}

}  // namespace swarmsift
