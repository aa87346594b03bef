#include "reduce/tasks.hpp"

#include <algorithm>

#include "reduce/greedy.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t shortest_shortlist = 100;

struct CutsProblem {
  static constexpr std::string_view name = "cuts";
  using Candidate = std::uint32_t;
  using Score = Cuts;

  Sample sample;

  Cuts evaluate(std::uint32_t feature, const Allowance& allowance) const {
    return mdl_cuts(sample, feature, allowance);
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

struct SurveyProblem : OnDecisionTable {
  static constexpr std::string_view name = "greedy reduct";
  using Score = Survey;

  Survey evaluate(const Subset& start, const Allowance& allowance) const {
    const Subset greedy = complete(table, start, allowance);
    const Subset reduct = prune(table, greedy, allowance);
    Survey survey{greedy.size(), reduct, core_of(table, reduct, allowance)};
    const std::size_t promising = std::max(shortest_shortlist, 3 * reduct.size());
    if (table.attribute_count() <= promising) {
      survey.shortlist = table.all_attributes();
    } else {
      std::ranges::set_union(reduct, most_discerning(table, survey.core, promising, allowance),
                             std::back_inserter(survey.shortlist));
    }
    return survey;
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
  Survey survey;

  Proof evaluate(std::uint64_t work, const Allowance& allowance) const {
    return prove(table, survey.core, survey.reduct.size(), work, allowance);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, table, survey);
  }
};

}  // namespace

std::vector<Cuts> run_discretiser(const Sample& sample, const Runtime& runtime) {
  const std::vector<Column>& columns = sample.table.features();
  Subset numeric = sample.table.all_features();
  std::erase_if(numeric, [&](std::uint32_t f) { return columns[f].kind != ColumnKind::numeric; });
  std::vector<Cuts> cuts(columns.size());
  if (numeric.empty()) return cuts;
  std::vector<Cuts> found = runtime.map(CutsProblem{sample}, numeric);
  for (std::size_t i = 0; i < numeric.size(); ++i) cuts[numeric[i]] = std::move(found[i]);
  return cuts;
}

Survey run_survey(const DecisionTable& table, const Runtime& runtime) {
  return runtime.map(SurveyProblem{{table}}, {Subset()}).front();
}

Proof run_proof(const DecisionTable& table, const Survey& survey, std::uint64_t work,
                const Runtime& runtime) {
  return runtime.map(ProofProblem{table, survey}, {work}).front();
}

void run_search(ReductSearch& search, const DecisionTable& table, const Runtime& runtime) {
  runtime.run(search, DependencyProblem{{table}});
}

std::vector<Subset> run_repair(const DecisionTable& table, const std::vector<Subset>& subsets,
                               const Runtime& runtime) {
  return runtime.map(RepairProblem{{table}}, subsets);
}

void add_reduce_problems(Problems& problems) {
  problems.add<CutsProblem>();
  problems.add<SurveyProblem>();
  problems.add<DependencyProblem>();
  problems.add<RepairProblem>();
  problems.add<ProofProblem>();
}

}  // namespace swarmsift
