#include "classifier/validator.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "classifier/classifier.hpp"
#include "validate/metrics.hpp"

namespace swarmsift {
namespace {

constexpr double margin_steepness = 5.0;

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
  CvScore score{.value = score_of(metric_, labels_, result.predicted, class_counts_.size()),
                .credits = credits_of(result.margins)};
  score.smooth = std::accumulate(score.credits.begin(), score.credits.end(), 0.0) /
                 static_cast<double>(labels_.size());
  return score;
}

// Margins shrink as features are added. Without dividing by their mean, the credits would favour
// small subsets that are no more accurate.
std::vector<float> Validator::credits_of(const std::vector<float>& margins) const {
  double total = 1e-9;
  for (const float margin : margins) total += std::abs(margin);
  const double steepness = margin_steepness * static_cast<double>(margins.size()) / total;
  const std::vector<double> weights = class_weights(
      metric_ == Metric::accuracy ? metric_ : Metric::balanced_accuracy, class_counts_);
  std::vector<float> credits(margins.size());
  for (std::size_t row = 0; row < margins.size(); ++row) {
    // Rounding to float also drops the last bit of exp, which differs between machines.
    const double weight = weights.empty() ? 1.0 : weights[labels_[row]];
    credits[row] = static_cast<float>(weight / (1 + std::exp(-steepness * margins[row])));
  }
  return credits;
}

}  // namespace swarmsift
