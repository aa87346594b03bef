#include "estimators/estimator.hpp"

#include <algorithm>

#include "core/numbers.hpp"
#include "estimators/command/command.hpp"
#include "estimators/machine.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

// Encoding widens categorical columns many times over, so new rows are taken in blocks.
constexpr std::ptrdiff_t rows_per_block = 16'384;

void check_settings(const EstimatorSettings& settings) {
  const auto& [estimator, svm] = settings;
  const bool is_own = !estimator.command.empty();
  if (is_own && estimator.kind != EstimatorKind::svm)
    throw InputError("give --estimator or --estimator-command, not both.");
  if (svm.gamma && (is_own || estimator.kind != EstimatorKind::svm))
    throw InputError("only the SVM has a --gamma. Drop it.");
  if (estimator.neighbours && estimator.kind != EstimatorKind::knn)
    throw InputError("only knn has --neighbours. Drop it, or give --estimator knn.");
  if (estimator.neighbours == 0U) throw InputError("--neighbours must be at least 1.");
  if (!(svm.cost > 0 && svm.gamma.value_or(1) > 0 &&
        std::isfinite(svm.cost + svm.gamma.value_or(1))))
    throw InputError("the cost and gamma must be finite and above 0.");
}

}  // namespace

Examples Examples::at(const Rows& positions) const {
  return {rows.at(positions), target.at(positions), class_weights, wants_scores};
}

std::shared_ptr<const Estimator> make_estimator(const EstimatorSettings& settings) {
  check_settings(settings);
  if (!settings.estimator.command.empty()) return command_estimator(settings.estimator.command);
  switch (settings.estimator.kind) {
    case EstimatorKind::linear:
      return linear_estimator(settings.svm.cost);
    case EstimatorKind::knn:
      return knn_estimator(settings.estimator.neighbours);
    default:
      return svm_estimator(settings.svm);
  }
}

EstimatorSettings with_parameters(EstimatorSettings settings, const Parameters& parameters) {
  if (!parameters.empty()) make_estimator(settings)->set(parameters, settings);
  return settings;
}

Predictor Estimator::fit(const Examples& examples, const Parameters& parameters,
                         const Allowance& allowance) const {
  return [&allowance, machine = train(examples, parameters, allowance)](const Matrix& rows) {
    return machine.predict(rows, allowance);
  };
}

Predictions predict_each_fold(const Folds& folds,
                              const std::function<Predictions(const Rows&, const Rows&)>& predict) {
  Predictions all;
  Rows places(folds.size());
  for (std::uint32_t fold = 0, count = fold_count(folds); fold < count; ++fold) {
    Rows training;
    Rows test;
    for (std::uint32_t row = 0; row < folds.size(); ++row) {
      if (folds[row] == fold) places[row] = static_cast<std::uint32_t>(all.size() + test.size());
      (folds[row] == fold ? test : training).push_back(row);
    }
    if (!test.empty()) all.append(predict(training, test));
  }
  return all.at(items_at(places, tested_rows(folds)));
}

Predictions Estimator::cross_val_predict(const Examples& examples, const Parameters& parameters,
                                         const Folds& folds, const Allowance& allowance) const {
  return predict_each_fold(folds, [&](const Rows& training, const Rows& test) {
    const Examples part = examples.at(training);
    return fit(part, parameters, allowance)(examples.rows.at(test));
  });
}

TrainingRows::TrainingRows(View view, const Subset& features, Scaling scaling,
                           std::vector<double> class_weights)
    : view_(std::move(view)),
      target_(view_),
      class_weights_(std::move(class_weights)),
      encodings_(view_.table.features().size()) {
  std::vector<Encoding> learnt = learn_encodings(view_, features, scaling);
  for (std::size_t i = 0; i < features.size(); ++i) encodings_[features[i]] = std::move(learnt[i]);
}

std::vector<Encoding> TrainingRows::encodings(const Subset& features) const {
  std::vector<Encoding> chosen;
  chosen.reserve(features.size());
  for (const std::uint32_t feature : features) chosen.push_back(encodings_[feature]);
  return chosen;
}

Examples TrainingRows::examples(const Subset& features) const {
  return {encode(view_, features, encodings(features)), target_, class_weights_};
}

Predictions predict_rows(const Predictor& predictor, const View& view, const Subset& features,
                         const std::vector<Encoding>& encodings, bool keeps_scores) {
  Predictions all;
  for (auto first = view.rows.begin(); first != view.rows.end();) {
    const auto last = first + std::min(rows_per_block, view.rows.end() - first);
    Predictions block = predictor(encode({view.table, {first, last}}, features, encodings));
    if (!keeps_scores) block.scores = {};
    all.append(block);
    first = last;
  }
  return all;
}

}  // namespace swarmsift
