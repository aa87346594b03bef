#pragma once

#include <cstdint>
#include <vector>

#include "jobs/fuzzy/coded_rows.hpp"

namespace swarmsift::fuzzy {

/// How a literal is judged, by the gains P and the losses N of the rows that it keeps.
enum class Aim : std::uint8_t {
  /// P − N, for a rule's last literal.
  profit,
  /// P²/(P + N), for a rule that can still shed its losses.
  promise,
};

/// Finds the literals that are worth an exact trial, with one histogram of the rows' gains for each
/// feature. No feature is tried threshold by threshold.
struct Screen {
  const CodedRows& rows;
  /// The ramps that the other rules use, by input. A new ramp must fit between them.
  std::vector<std::vector<Span>> ramps;
  std::size_t max_conditions;
  std::size_t most_terms;

  /// The stem with one more literal, in the few most promising ways.
  std::vector<Literals> extensions(const Literals& stem, const std::vector<float>& gains,
                                   Aim aim) const;
};

}  // namespace swarmsift::fuzzy
