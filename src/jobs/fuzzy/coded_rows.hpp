#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "jobs/fuzzy/discretisation.hpp"
#include "jobs/fuzzy/draft.hpp"

namespace swarmsift::fuzzy {

/// What a task learns from.
struct Evidence {
  View sample;
  /// What a row of each class counts for.
  std::vector<double> weights;
  /// The most relevant first.
  std::vector<Discretisation> inputs;

  /// The classes that have rows.
  std::size_t class_count() const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, sample, weights, inputs);
  }
};

/// A number from 0 to 1 for each row.
using Memberships = std::vector<float>;

/// The evidence laid out for vector loops: a class's rows are neighbours, and numbers are floats.
struct CodedRows {
  struct Class {
    std::uint32_t label;
    std::size_t begin;
    std::size_t end;
    double weight;
  };
  struct Feature {
    std::vector<std::uint8_t> bins;
    std::uint32_t bin_count = 0;
    /// Both are empty for a categorical feature, and share a unit of their own.
    std::vector<float> values;
    std::vector<float> cut_points;

    bool is_numeric() const { return !cut_points.empty(); }
  };

  CodedRows() = default;
  explicit CodedRows(const Evidence& evidence);

  /// Multiplies each row's membership by that in the literal.
  void restrict(const Literal& literal, Memberships& memberships) const;
  Memberships memberships(const Literals& literals) const;

  std::size_t size = 0;
  /// Only those that have rows.
  std::vector<Class> classes;
  /// One for each input.
  std::vector<Feature> features;
};

/// 1 over a ramp's width, which is finite even where floats cannot tell its ends apart.
inline float slope_of(float width) { return 1 / std::max(width, 1e-30F); }

/// Like std::clamp to [0, 1], in a form that compilers vectorise.
inline float within_unit(float value) {
  const float floored = value > 0 ? value : 0;
  return floored < 1 ? floored : 1;
}

}  // namespace swarmsift::fuzzy
