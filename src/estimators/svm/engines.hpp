#pragma once

#include "estimators/svm/svm.hpp"

namespace swarmsift {

/// The positions of each class's rows, ascending.
std::vector<Rows> rows_by_class(const SvmTask& task);

/// What a row's margin is when its class has no binary classifier.
inline constexpr float margin_of_unknown_class = -1.0F;
inline constexpr float margin_of_only_class = 1.0F;

/// What a model says that has seen only one class.
Predictions always(std::uint32_t label, std::size_t class_count, std::size_t rows);

Predictions cross_validate_with_libsvm(const SvmTask& task, std::span<const std::uint32_t> folds,
                                       const Allowance& allowance);
Predictor train_with_libsvm(const SvmTask& task, const Allowance& allowance);
SupportVectorMachine machine_by_libsvm(const SvmTask& task, const Allowance& allowance);

Predictions cross_validate_fast(const SvmTask& task, std::span<const std::uint32_t> folds,
                                const Allowance& allowance);
Predictor train_fast(const SvmTask& task, const Allowance& allowance);
SupportVectorMachine machine_by_fast(const SvmTask& task, const Allowance& allowance);

}  // namespace swarmsift
