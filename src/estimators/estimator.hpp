#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "data/encoding.hpp"
#include "data/predictions.hpp"
#include "data/splits.hpp"
#include "data/target.hpp"
#include "swarmsift/allowance.hpp"
#include "swarmsift/estimator.hpp"
#include "swarmsift/optimizer.hpp"

namespace swarmsift {

/// What an estimator learns from.
struct Examples {
  Matrix rows;
  Target target;
  std::vector<double> class_weights;
  /// If not, cross-validation may leave out the classes' scores.
  bool wants_scores = false;

  /// The row's own weight, times its class's.
  double weight(std::size_t row) const {
    return target.weight(row) * (class_weights.empty() ? 1 : class_weights[target.labels()[row]]);
  }
  Examples at(const Rows& positions) const;
};

/// A value for each of an estimator's tunables, or none for those that it was made with.
using Parameters = std::vector<double>;

/// A positive parameter, such as an SVM's C.
struct Tunable {
  double value = 1.0;
  /// Where a search should look, as powers of 2.
  Bounds exponents;
  /// Whether the user set it. The cost has a default, so only a job can tell.
  bool is_given = false;
  bool is_cost = false;
};

/// The form in which an estimator travels to other ranks.
struct EstimatorSettings {
  EstimatorOptions estimator;
  SvmOptions svm;

  bool operator==(const EstimatorSettings&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, estimator, svm);
  }
};

struct Machine;

using Predictor = std::function<Predictions(const Matrix& new_rows)>;

/// A learning method, for classes and numbers alike. Many threads call it at once.
class Estimator {
 public:
  virtual ~Estimator() = default;

  /// The examples and the allowance must outlive the predictor, which gives labels with scores, or
  /// values. Unless it is overridden, it applies the machine from `train`.
  virtual Predictor fit(const Examples& examples, const Parameters& parameters,
                        const Allowance& allowance) const;
  /// A fit as plain data, for a model file.
  virtual Machine train(const Examples& examples, const Parameters& parameters,
                        const Allowance& allowance) const = 0;
  /// What a fit on the other folds says of each row that has a fold, in their order, with scores or
  /// margins. Unless it is overridden, it calls `fit` for each fold.
  virtual Predictions cross_val_predict(const Examples& examples, const Parameters& parameters,
                                        const Folds& folds, const Allowance& allowance) const;

  virtual std::vector<Tunable> tunables(const Examples& /*examples*/) const { return {}; }
  /// Puts a value for each tunable into the settings.
  virtual void set(const Parameters& /*parameters*/, EstimatorSettings& /*settings*/) const {}
  /// Factors on the tunables that make a far smoother model, if there are such, the cost's first.
  /// Many weak features help that one, so a search must try it before it has dropped them.
  virtual std::optional<Parameters> smoother(Task /*task*/) const { return {}; }
};

/// Throws InputError for a setting that is another estimator's.
std::shared_ptr<const Estimator> make_estimator(const EstimatorSettings& settings);

/// The settings with a value for each tunable, or as they are if there is none.
EstimatorSettings with_parameters(EstimatorSettings settings, const Parameters& parameters);

/// Calls `predict` with the positions of each fold's training rows and its own, and gives what it
/// says in the order of the rows.
Predictions predict_each_fold(const Folds& folds,
                              const std::function<Predictions(const Rows&, const Rows&)>& predict);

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
                         const std::vector<Encoding>& encodings, bool keeps_scores);

}  // namespace swarmsift
