#include "select/island_problems.hpp"

#include "select/relevance.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

struct RelevanceProblem {
  static constexpr std::string_view name = "relevance";
  using Candidate = Rows;
  using Score = std::vector<double>;

  Table table;
  Subset features;

  Score evaluate(const Rows& rows, const Allowance& allowance) const {
    return relevance({table, rows}, features, allowance);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, table, features);
  }
};

struct IslandProblem {
  static constexpr std::string_view name = "island subset";
  using Candidate = IslandSubset;
  using Score = SubsetScore;

  std::vector<Validator> islands;
  SvmOptions svm;
  Dominance dominance;
  bool smooth = true;

  void prepare() {
    for (Validator& island : islands) island.prepare();
  }
  SubsetScore evaluate(const IslandSubset& subset, const Allowance& allowance) const {
    const CvScore cv = islands[subset.island].score(subset.features, svm, allowance);
    return {cv.value, smooth ? cv.smooth : cv.value,
            static_cast<std::uint32_t>(subset.features.size())};
  }
  Verdict judge(const SubsetScore& score, const SubsetScore& rival) const {
    return dominance.judge(score, rival);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, islands, svm, dominance, smooth);
  }
};

struct FinalistProblem {
  static constexpr std::string_view name = "finalist";
  using Candidate = Subset;
  using Score = CvScore;

  Validator validator;
  SvmOptions svm;

  void prepare() { validator.prepare(); }
  CvScore evaluate(const Subset& features, const Allowance& allowance) const {
    return validator.score(features, svm, allowance);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, validator, svm);
  }
};

}  // namespace

std::vector<std::vector<double>> rank_on_islands(const std::vector<Validator>& islands,
                                                 const Subset& features, const Runtime& runtime) {
  std::vector<Rows> rows;
  rows.reserve(islands.size());
  for (const Validator& island : islands) rows.push_back(island.sample().rows);
  return runtime.map(RelevanceProblem{islands.front().sample().table, features}, rows);
}

void search_islands(Islands& search, const std::vector<Validator>& islands, const SvmOptions& svm,
                    const Dominance& dominance, bool smooth, const Runtime& runtime) {
  runtime.run(search, IslandProblem{islands, svm, dominance, smooth});
}

std::vector<CvScore> score_by_row(const Validator& validator, const SvmOptions& svm,
                                  const std::vector<Subset>& subsets, const Runtime& runtime) {
  return runtime.map(FinalistProblem{validator, svm}, subsets);
}

void add_island_problems(Problems& problems) {
  problems.add<RelevanceProblem>();
  problems.add<IslandProblem>();
  problems.add<FinalistProblem>();
}

}  // namespace swarmsift
