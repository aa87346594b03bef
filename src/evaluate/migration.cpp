// Checkpoints of version 0.1.0 filed cross-validations under two problems. These are their layouts.

#include "evaluate/cross_validation.hpp"
#include "swarmsift/archive.hpp"

namespace swarmsift {
namespace {

struct StoredRows {
  View view;
  Folds folds;
  Scaling scaling = Scaling::minmax;
  Metric metric = Metric::accuracy;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, view, folds, scaling, metric);
  }
};

template <class... Fields>
struct StoredProblem {
  std::tuple<Fields...> values;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    std::apply([&](Fields&... each) { fields(archive, each...); }, values);
  }
};

template <class... Fields>
packed::Bytes stored_problem(const Fields&... values) {
  return packed::pack(StoredProblem<Fields...>{{values...}});
}

}  // namespace

std::optional<CvScore> CrossValidationProblem::migrate(const Recipe& recipe,
                                                       const packed::StoredScores& stored) const {
  // That version did not weight the classes for macro-F1.
  if (settings_.estimator != EstimatorOptions() || recipe.is_relative ||
      fitness_ != Fitness::metric ||
      (metric_ != Metric::accuracy && metric_ != Metric::balanced_accuracy) ||
      rows_.splits[recipe.split].size() != 1) {
    return std::nullopt;
  }
  SvmOptions svm = with_parameters(settings_, recipe.parameters).svm;
  if (svm.scaling == Scaling::automatic && wild_features(rows_.view, recipe.features).empty()) {
    svm.scaling = Scaling::minmax;
  }
  const StoredRows rows{rows_.view, rows_.splits[recipe.split].front(), svm.scaling, metric_};
  const packed::Bytes* score =
      recipe.parameters.empty()
          ? stored("feature subset", stored_problem(rows, svm, dominance_),
                   packed::pack(recipe.features))
          : stored("svm parameters", stored_problem(rows, recipe.features), packed::pack(svm));
  if (score == nullptr) return std::nullopt;
  // Both kinds of score begin with the metric's value.
  const auto value = packed::unpack<double>(*score);
  return CvScore{{value, value, static_cast<std::uint32_t>(recipe.features.size())}};
}

}  // namespace swarmsift
