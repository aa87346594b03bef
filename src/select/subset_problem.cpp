#include "select/subset_problem.hpp"

#include "select/island_problems.hpp"
#include "select/problems.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {

SubsetScore SubsetProblem::evaluate(const Subset& features, const Allowance& allowance) const {
  const CvScore cv = validator.score(features, svm, allowance);
  return {cv.value, cv.value, static_cast<std::uint32_t>(features.size())};
}

bool SubsetProblem::run(SubsetSearch& search, const Runtime& runtime) const {
  return runtime.run(search, *this);
}

std::vector<SubsetScore> SubsetProblem::score(const std::vector<Subset>& subsets,
                                              const Runtime& runtime) const {
  return runtime.map(*this, subsets);
}

void add_select_problems(Problems& problems) {
  problems.add<SubsetProblem>();
  add_island_problems(problems);
}

}  // namespace swarmsift
