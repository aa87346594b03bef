#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "data/encoding.hpp"
#include "data/splits.hpp"
#include "data/target.hpp"
#include "swarmsift/allowance.hpp"
#include "swarmsift/optimizer.hpp"

namespace swarmsift {

/// What an estimator learns from.
struct Examples {
  Matrix rows;
  Target target;
  std::vector<double> class_weights;
};

/// A value for each of an estimator's tunables, or none for those that it was made with.
using Parameters = std::vector<double>;

/// A positive parameter, such as an SVM's C.
struct Tunable {
  double value = 1.0;
  /// Where a search should look, as powers of 2.
  Bounds exponents;
};

using Predictor = std::function<Predictions(const Matrix& new_rows)>;

/// A learning method. Many threads call it at once.
class Estimator {
 public:
  virtual ~Estimator() = default;

  /// The examples and the allowance must outlive the predictor.
  virtual Predictor fit(const Examples& examples, const Parameters& parameters,
                        const Allowance& allowance) const = 0;
  /// What a fit on the other folds says of each row, with margins. Unless it is overridden, it
  /// calls `fit` for each fold, and a margin is 1 or −1.
  virtual Predictions cross_val_predict(const Examples& examples, const Parameters& parameters,
                                        const Folds& folds, const Allowance& allowance) const;
  virtual std::vector<Tunable> tunables(const Examples& examples) const = 0;
};

/// The form in which an estimator travels to other ranks.
struct EstimatorOptions {
  std::string name = "svm";
  SvmOptions settings;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, name, settings);
  }
};

/// Throws InputError for an unknown name.
std::shared_ptr<const Estimator> make_estimator(const EstimatorOptions& options);

/// Training rows with the encoding of some features, from which any subset's examples follow.
class TrainingRows {
 public:
  TrainingRows(View view, const Subset& features, Scaling scaling,
               std::vector<double> class_weights);

  std::vector<Encoding> encodings(const Subset& features) const;
  Examples examples(const Subset& features) const;

 private:
  View view_;
  Target target_;
  std::vector<double> class_weights_;
  /// By the feature's position in the table.
  std::vector<Encoding> encodings_;
};

/// Encodes new rows as the training rows were, and predicts them.
Predictions predict_rows(const Predictor& predictor, const View& view, const Subset& features,
                         const std::vector<Encoding>& encodings);

}  // namespace swarmsift
