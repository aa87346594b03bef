#include "svm/svm.hpp"

#include "svm/engines.hpp"

namespace swarmsift {

std::vector<Rows> rows_by_class(const SvmTask& task) {
  std::vector<Rows> rows(task.class_count);
  for (std::uint32_t row = 0; row < task.labels.size(); ++row) {
    rows[task.labels[row]].push_back(row);
  }
  return rows;
}

CrossValidation cross_validate(const SvmTask& task, std::span<const std::uint32_t> folds,
                               Engine engine, const Allowance& allowance) {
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

}  // namespace swarmsift
