#include "estimators/estimator.hpp"

#include <algorithm>

#include "estimators/svm/svm.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

// Encoding widens categorical columns many times over, so new rows are taken in blocks.
constexpr std::ptrdiff_t rows_per_block = 16'384;

Matrix rows_at(const Matrix& matrix, const Rows& positions) {
  Matrix part(positions.size(), matrix.columns());
  for (std::size_t column = 0; column < matrix.columns(); ++column) {
    for (std::size_t i = 0; i < positions.size(); ++i)
      part(i, column) = matrix(positions[i], column);
  }
  return part;
}

}  // namespace

std::shared_ptr<const Estimator> make_estimator(const EstimatorOptions& options) {
  if (options.name == "svm") return std::make_shared<SvmEstimator>(options.settings);
  throw InputError("there is no estimator '" + options.name + "'.");
}

Predictions Estimator::cross_val_predict(const Examples& examples, const Parameters& parameters,
                                         const Folds& folds, const Allowance& allowance) const {
  Predictions all{Labels(folds.size()), std::vector<float>(folds.size())};
  for (std::uint32_t fold = 0, count = fold_count(folds); fold < count; ++fold) {
    Rows training;
    Rows test;
    for (std::uint32_t row = 0; row < folds.size(); ++row) {
      (folds[row] == fold ? test : training).push_back(row);
    }
    const Examples part{rows_at(examples.rows, training), examples.target.at(training),
                        examples.class_weights};
    const Labels said = fit(part, parameters, allowance)(rows_at(examples.rows, test)).labels;
    for (std::size_t i = 0; i < test.size(); ++i) {
      all.labels[test[i]] = said[i];
      all.margins[test[i]] = said[i] == examples.target.labels()[test[i]] ? 1.0F : -1.0F;
    }
  }
  return all;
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
                         const std::vector<Encoding>& encodings) {
  Predictions all;
  for (auto first = view.rows.begin(); first != view.rows.end();) {
    const auto last = first + std::min(rows_per_block, view.rows.end() - first);
    const Labels block = predictor(encode({view.table, {first, last}}, features, encodings)).labels;
    all.labels.insert(all.labels.end(), block.begin(), block.end());
    first = last;
  }
  return all;
}

}  // namespace swarmsift
