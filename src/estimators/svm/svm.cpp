#include "estimators/svm/svm.hpp"

#include <cmath>

#include "estimators/svm/engines.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {

std::vector<Rows> rows_by_class(const SvmTask& task) {
  std::vector<Rows> rows(task.class_count);
  for (std::uint32_t row = 0; row < task.labels.size(); ++row) {
    rows[task.labels[row]].push_back(row);
  }
  return rows;
}

Predictions cross_validate(const SvmTask& task, std::span<const std::uint32_t> folds, Engine engine,
                           const Allowance& allowance) {
  allowance.throw_if_cancelled();
  if (task.labels.empty()) return {};
  return engine == Engine::fast ? cross_validate_fast(task, folds, allowance)
                                : cross_validate_with_libsvm(task, folds, allowance);
}

TrainedSvm train(const SvmTask& task, Engine engine, const Allowance& allowance) {
  allowance.throw_if_cancelled();
  if (task.labels.empty()) return [](const Matrix& new_rows) { return Labels(new_rows.rows()); };
  return engine == Engine::fast ? train_fast(task, allowance) : train_with_libsvm(task, allowance);
}

SvmOptions with_parameters(SvmOptions options, const Parameters& parameters) {
  if (parameters.empty()) return options;
  options.cost = parameters[0];
  options.gamma = parameters.size() > 1 ? std::optional(parameters[1]) : std::nullopt;
  return options;
}

SvmTask SvmEstimator::task_of(const Examples& examples, const Parameters& parameters) const {
  const SvmOptions options = with_parameters(options_, parameters);
  const double gamma = options.gamma ? *options.gamma : auto_gamma(examples.rows);
  if (!(options.cost > 0 && gamma > 0 && std::isfinite(options.cost + gamma))) {
    throw InputError("the SVM's cost and gamma must be finite and above 0.");
  }
  return {examples.rows,
          examples.target.labels(),
          examples.target.class_counts().size(),
          {options.kernel, options.cost, gamma, examples.class_weights}};
}

Predictor SvmEstimator::fit(const Examples& examples, const Parameters& parameters,
                            const Allowance& allowance) const {
  const auto task = std::make_shared<SvmTask>(task_of(examples, parameters));
  return [task, svm = train(*task, options_.engine, allowance)](const Matrix& new_rows) {
    return Predictions{svm(new_rows)};
  };
}

Predictions SvmEstimator::cross_val_predict(const Examples& examples, const Parameters& parameters,
                                            const Folds& folds, const Allowance& allowance) const {
  return cross_validate(task_of(examples, parameters), folds, options_.engine, allowance);
}

// A larger C seldom scores higher and takes far longer to solve, above all with the linear kernel.
std::vector<Tunable> SvmEstimator::tunables(const Examples& examples) const {
  const SvmParameters own = task_of(examples, {}).parameters;
  if (own.kernel == Kernel::linear) return {{own.cost, {-7, 7}}};
  const double natural = std::log2(auto_gamma(examples.rows));
  return {{own.cost, {-2, 10}}, {own.gamma, {natural - 7, natural + 4}}};
}

}  // namespace swarmsift
