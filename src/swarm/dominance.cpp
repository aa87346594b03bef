#include "swarm/dominance.hpp"

namespace swarmsift {

Verdict Dominance::judge(const SubsetScore& challenger, const SubsetScore& rival) const {
  // A difference of exactly ε, such as one row in a hundred, must not hang on rounding.
  const double tolerance = epsilon + 1e-12;
  const double gain = challenger.merit - rival.merit;
  if (challenger.size == rival.size && gain == 0) return Verdict::ties;
  const bool wins = challenger.size < rival.size    ? gain >= -tolerance
                    : challenger.size == rival.size ? gain > 0
                                                    : larger_may_win && gain > tolerance;
  return wins ? Verdict::wins : Verdict::loses;
}

}  // namespace swarmsift
