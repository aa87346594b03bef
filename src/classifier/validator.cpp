#include "classifier/validator.hpp"

#include <fmt/core.h>

#include <cmath>

#include "classifier/classifier.hpp"
#include "validate/metrics.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t least_sampled_per_class = 20;
constexpr double margin_steepness = 3.0;

}  // namespace

Validator::Validator(const Sample& training, const ScoringOptions& options, std::size_t rows,
                     const Runtime& runtime)
    : scaling_(options.svm.scaling), metric_(options.metric) {
  if (options.folds < 2) throw InputError("cross-validation needs at least two folds.");
  Random random = runtime.random("inner folds");
  sample_ = stratified_sample(training, rows, least_sampled_per_class, random);
  if (!options.fold_column.empty()) {
    folds_ = folds_from_column(sample_, options.fold_column, options.group);
    return;
  }
  folds_ = stratified_folds(sample_, options.folds, options.group, random);
  if (fold_count(folds_) < options.folds) {
    runtime.note(
        fmt::format("There are too few {0} for {1} folds, so each {2} is a fold of its own.",
                    options.group.empty() ? "rows" : "groups", options.folds,
                    options.group.empty() ? "row" : "group"));
  }
}

void Validator::prepare() {
  encodings_ = learn_encodings(sample_, sample_.table.all_features(), scaling_);
  labels_ = sample_.labels();
  class_counts_ = sample_.class_counts();
}

CvScore Validator::score(const Subset& features, const SvmOptions& svm,
                         const Allowance& allowance) const {
  std::vector<Encoding> encodings;
  encodings.reserve(features.size());
  for (const std::uint32_t feature : features) encodings.push_back(encodings_[feature]);
  const Matrix rows = encode(sample_, features, encodings);
  const SvmTask task{rows, labels_, class_counts_.size(),
                     parameters_for(rows, class_counts_, svm, metric_)};
  const CrossValidation result = cross_validate(task, folds_, svm.engine, allowance);
  return {score_of(metric_, labels_, result.predicted, class_counts_.size()),
          smooth_score(result.margins)};
}

double Validator::smooth_score(const std::vector<float>& margins) const {
  double sum = 0;
  double total = 0;
  for (std::size_t row = 0; row < margins.size(); ++row) {
    const double weight =
        metric_ == Metric::accuracy ? 1.0 : 1.0 / static_cast<double>(class_counts_[labels_[row]]);
    sum += weight / (1 + std::exp(-margin_steepness * margins[row]));
    total += weight;
  }
  // Rounded, since the last bit of exp differs between machines.
  return std::round(sum / total * 0x1p30) * 0x1p-30;
}

}  // namespace swarmsift
