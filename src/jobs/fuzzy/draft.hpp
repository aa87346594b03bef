#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "swarmsift/fields.hpp"

namespace swarmsift::fuzzy {

/// A ramp between two cut points of an input.
struct Span {
  std::uint8_t from = 0;
  std::uint8_t to = 0;

  bool operator==(const Span&) const = default;
  /// For ramps that do not overlap.
  bool operator<(const Span& other) const { return from < other.from; }
};

/// One side of a ramp, or some levels of a categorical feature. A term in the middle of a partition
/// is two literals, so dropping one of them merges it with its neighbours.
struct Literal {
  /// A position in the list of inputs.
  std::uint32_t input = 0;
  Span ramp;
  bool above = false;
  /// One bit for each level, and none for a numeric feature.
  std::uint32_t levels = 0;

  bool is_numeric() const { return levels == 0; }
  bool operator==(const Literal&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, input, ramp.from, ramp.to, above, levels);
  }
};

using Literals = std::vector<Literal>;

struct DraftRule {
  Literals literals;
  std::uint32_t label = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, literals, label);
  }
};

/// Low, medium and high.
inline constexpr std::size_t usual_terms = 3;

/// Rules before they have named terms and grades. A feature's ramps are equal or do not overlap.
struct Draft {
  std::vector<DraftRule> rules;
  /// What pruning minimises, or infinite if the draft was not pruned.
  double value = std::numeric_limits<double>::infinity();
  std::uint32_t default_label = 0;
  double default_certainty = 0.0;
  /// Pruning may divide a feature into so many.
  std::size_t most_terms = usual_terms;

  bool is_pruned() const { return value < std::numeric_limits<double>::infinity(); }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, rules, value, default_label, default_certainty, most_terms);
  }
};

Literals without(Literals literals, std::size_t index);

/// The features that the literals speak of.
std::size_t condition_count(const Literals& literals);

/// The distinct ramps of the rules on each of so many inputs, ascending.
std::vector<std::vector<Span>> ramps_of(const std::vector<DraftRule>& rules, std::size_t inputs);

}  // namespace swarmsift::fuzzy
