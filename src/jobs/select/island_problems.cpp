#include "jobs/select/island_problems.hpp"

#include "jobs/select/relevance.hpp"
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

}  // namespace

std::vector<std::vector<double>> rank_on_islands(const std::vector<Subsample>& islands,
                                                 const Subset& features, const Runtime& runtime) {
  std::vector<Rows> rows;
  rows.reserve(islands.size());
  for (const Subsample& island : islands) rows.push_back(island.view.rows);
  return runtime.map(RelevanceProblem{islands.front().view.table, features}, rows);
}

void add_select_problems(Problems& problems) { problems.add<RelevanceProblem>(); }

}  // namespace swarmsift
