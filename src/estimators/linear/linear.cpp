#include "estimators/linear/linear.hpp"

#include "estimators/linear/solvers.hpp"
#include "estimators/machine.hpp"

namespace swarmsift {
namespace {

/// `output(row, k)` is the value, the second of two classes' log-odds, or a class's logit.
template <class Output>
Predictions linear_predictions(std::size_t rows, std::size_t outputs, bool is_regression,
                               Output output) {
  Predictions said;
  for (std::size_t row = 0; row < rows; ++row) {
    if (is_regression) {
      said.values.push_back(output(row, 0));
      continue;
    }
    if (outputs == 1) said.scores.push_back(0);
    for (std::size_t k = 0; k < outputs; ++k)
      said.scores.push_back(static_cast<float>(std::clamp(output(row, k), -1e6, 1e6)));
  }
  return is_regression
             ? said
             : Predictions::of_scores(std::move(said.scores), std::max<std::size_t>(outputs, 2));
}

class LinearEstimator final : public Estimator {
 public:
  explicit LinearEstimator(double cost) : cost_(cost) {}

  Machine train(const Examples& examples, const Parameters& parameters,
                const Allowance& allowance) const override {
    const Design design(examples.rows);
    const Points<double> coefficients = solver_of(design, examples, parameters, allowance)({});
    return {LinearMachine{design.for_given_rows(coefficients), examples.target.is_numeric()}};
  }

  Predictions cross_val_predict(const Examples& examples, const Parameters& parameters,
                                const Folds& folds, const Allowance& allowance) const override {
    const Design design(examples.rows);
    const LinearSolver solve_without = solver_of(design, examples, parameters, allowance);
    return predict_each_fold(folds, [&](const Rows& /*training*/, const Rows& test) {
      allowance.throw_if_cancelled();
      const Points<double> outputs = design.times(solve_without(test));
      return linear_predictions(
          test.size(), outputs.columns(), examples.target.is_numeric(),
          [&](std::size_t i, std::size_t k) { return outputs.column(k)[test[i]]; });
    });
  }

  std::vector<Tunable> tunables(const Examples& /*examples*/) const override {
    return {{cost_, {-6, 12}, false, true}};
  }

  void set(const Parameters& parameters, EstimatorSettings& settings) const override {
    settings.svm.cost = parameters[0];
  }

 private:
  LinearSolver solver_of(const Design& design, const Examples& examples,
                         const Parameters& parameters, const Allowance& allowance) const {
    const double penalty = 1 / (parameters.empty() ? cost_ : parameters[0]);
    return examples.target.is_numeric() ? ridge_solver(design, examples, penalty)
                                        : logistic_solver(design, examples, penalty, allowance);
  }

  double cost_;
};

}  // namespace

Predictions apply_machine(const LinearMachine& machine, const Matrix& rows,
                          const Allowance& /*allowance*/) {
  Matrix sums(rows.rows(), machine.outputs.size());
  for (std::size_t k = 0; k < sums.columns(); ++k) {
    const std::vector<double>& output = machine.outputs[k];
    std::ranges::fill(sums.column(k), output.back());
    for (std::size_t c = 0; c < rows.columns(); ++c) {
      for (std::size_t row = 0; row < rows.rows(); ++row) sums(row, k) += output[c] * rows(row, c);
    }
  }
  return linear_predictions(rows.rows(), sums.columns(), machine.is_regression,
                            [&](std::size_t row, std::size_t k) { return sums(row, k); });
}

std::shared_ptr<const Estimator> linear_estimator(double cost) {
  return std::make_shared<LinearEstimator>(cost);
}

}  // namespace swarmsift
