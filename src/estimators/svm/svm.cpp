#include "estimators/svm/svm.hpp"

#include <cmath>

#include "estimators/machine.hpp"
#include "estimators/svm/engines.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {

std::vector<Rows> rows_by_class(const SvmTask& task) {
  // A regression is one pair whose second side is empty.
  std::vector<Rows> rows(task.values.empty() ? task.class_count : 2);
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

Predictor train(const SvmTask& task, Engine engine, const Allowance& allowance) {
  allowance.throw_if_cancelled();
  if (task.labels.empty()) throw InputError("there are no rows to train the SVM on.");
  return engine == Engine::fast ? train_fast(task, allowance) : train_with_libsvm(task, allowance);
}

SupportVectorMachine train_machine(const SvmTask& task, const Allowance& allowance) {
  if (task.labels.empty()) throw InputError("there are no rows to train the SVM on.");
  return task.weights.empty() && task.values.empty() ? machine_by_libsvm(task, allowance)
                                                     : machine_by_fast(task, allowance);
}

namespace {

class SvmEstimator final : public Estimator {
 public:
  explicit SvmEstimator(const SvmOptions& options) : options_(options) {}

  Predictor fit(const Examples& examples, const Parameters& parameters,
                const Allowance& allowance) const override {
    const auto task = std::make_shared<SvmTask>(task_of(examples, parameters));
    return [task, svm = swarmsift::train(*task, options_.engine, allowance)](const Matrix& rows) {
      return svm(rows);
    };
  }

  Machine train(const Examples& examples, const Parameters& parameters,
                const Allowance& allowance) const override {
    return {train_machine(task_of(examples, parameters), allowance)};
  }

  Predictions cross_val_predict(const Examples& examples, const Parameters& parameters,
                                const Folds& folds, const Allowance& allowance) const override {
    return cross_validate(task_of(examples, parameters), folds, options_.engine, allowance);
  }

  // A larger C seldom scores higher and takes far longer to solve, above all with the linear
  // kernel.
  std::vector<Tunable> tunables(const Examples& examples) const override {
    const bool is_linear = options_.kernel == Kernel::linear;
    // In a regression most rows are support vectors, and many rows need no large C.
    const double fewer_doublings =
        examples.target.is_numeric()
            ? std::clamp(2 * std::log2(static_cast<double>(examples.target.size()) / 250), 0.0, 7.0)
            : 0;
    const Tunable cost{
        options_.cost,
        is_linear ? Bounds{-7, 7 - fewer_doublings} : Bounds{-2, 10 - fewer_doublings}, false,
        true};
    if (is_linear) return {cost};
    const double natural = auto_gamma(examples.rows, examples.target.weights());
    return {cost,
            {options_.gamma.value_or(natural),
             {std::log2(natural) - 7, std::log2(natural) + 4},
             options_.gamma.has_value()}};
  }

  void set(const Parameters& parameters, EstimatorSettings& settings) const override {
    settings.svm.cost = parameters[0];
    settings.svm.gamma = parameters.size() > 1 ? std::optional(parameters[1]) : std::nullopt;
  }

  // A wide kernel is nearly linear. A number then needs a larger C to be followed closely.
  std::optional<Parameters> smoother(Task task) const override {
    if (options_.kernel != Kernel::rbf || options_.gamma) return {};
    return Parameters{task == Task::regression ? 32.0 : 1.0, 1.0 / 32};
  }

 private:
  SvmTask task_of(const Examples& examples, const Parameters& parameters) const {
    const Target& target = examples.target;
    EstimatorSettings settings{.svm = options_};
    if (!parameters.empty()) set(parameters, settings);
    const SvmOptions& svm = settings.svm;
    SvmParameters own{svm.kernel, svm.cost,
                      svm.gamma ? *svm.gamma : auto_gamma(examples.rows, target.weights()),
                      examples.class_weights};
    if (target.is_numeric()) {
      own.centre = target.mean_of(target.values());
      if (const double deviation = target.deviation(); deviation > 0) own.unit = deviation;
    }
    return {examples.rows,    target.labels(), target.class_count(), std::move(own),
            target.weights(), target.values(), examples.wants_scores};
  }

  SvmOptions options_;
};

}  // namespace

std::shared_ptr<const Estimator> svm_estimator(const SvmOptions& options) {
  return std::make_shared<SvmEstimator>(options);
}

}  // namespace swarmsift
