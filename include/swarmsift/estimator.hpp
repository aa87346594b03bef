#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "swarmsift/fields.hpp"
#include "swarmsift/names.hpp"

namespace swarmsift {

enum class EstimatorKind : std::uint8_t {
  /// A C-SVC, or an ε-SVR on the standardised label with ε = 0.1.
  svm,
  /// Logistic regression with the cost as C, or ridge regression with α = 1 / cost.
  linear,
  /// The vote or the mean of the nearest rows.
  knn,
};

inline Names<EstimatorKind> names_of(EstimatorKind /*tag*/) {
  return {
      {"svm", EstimatorKind::svm}, {"linear", EstimatorKind::linear}, {"knn", EstimatorKind::knn}};
}

inline constexpr std::size_t default_neighbours = 5;

/// What learns from a subset of the features. It takes its scaling, cost and most rows from the
/// `SvmOptions` beside it.
struct EstimatorOptions {
  EstimatorKind kind = EstimatorKind::svm;
  /// For `knn`. Unset: the default, which a search may tune.
  std::optional<std::size_t> neighbours;
  /// If it is not empty, this program is the estimator. docs/estimators.md has the protocol.
  std::string command;

  bool operator==(const EstimatorOptions&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, kind, neighbours, command);
  }
};

}  // namespace swarmsift
