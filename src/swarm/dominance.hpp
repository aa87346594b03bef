#pragma once

#include <cstdint>

#include "swarmsift/fields.hpp"
#include "swarmsift/search.hpp"

namespace swarmsift {

struct SubsetScore {
  /// What the user asked to measure.
  double value = 0.0;
  /// What the search ranks by: the value, or a smoother stand-in for it.
  double merit = 0.0;
  std::uint32_t size = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, value, merit, size);
  }
};

/// ε-dominance (Hu, 2017). The relation is not transitive, so never sort with it.
struct Dominance {
  double epsilon = 0.01;
  /// The third clause, ours: the larger subset wins if it is more than ε better. As published it
  /// can never win, so the guides only shrink and accuracy leaks away.
  bool larger_may_win = false;

  /// `ties` only for equal size and merit. A pair that the relation leaves open `loses`.
  Verdict judge(const SubsetScore& challenger, const SubsetScore& rival) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, epsilon, larger_may_win);
  }
};

}  // namespace swarmsift
