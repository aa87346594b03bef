#include <svm.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <mutex>

#include "estimators/svm/dual.hpp"
#include "estimators/svm/engines.hpp"
#include "estimators/svm/svm.hpp"

namespace swarmsift {
namespace {

void append_nodes(const Matrix& rows, std::size_t row, std::vector<svm_node>& nodes) {
  for (std::size_t column = 0; column < rows.columns(); ++column) {
    const double cell = rows(row, column);
    if (cell != 0.0) nodes.push_back({static_cast<int>(column) + 1, cell});
  }
  nodes.push_back({-1, 0.0});
}

/// A matrix in LIBSVM's sparse form. Models point into it, so it must outlive them.
class SparseRows {
 public:
  explicit SparseRows(const Matrix& rows) {
    for (std::size_t row = 0; row < rows.rows(); ++row) {
      starts_.push_back(nodes_.size());
      append_nodes(rows, row, nodes_);
    }
  }
  svm_node* operator[](std::size_t row) { return &nodes_[starts_[row]]; }

 private:
  std::vector<svm_node> nodes_;
  std::vector<std::size_t> starts_;
};

struct FreeModel {
  void operator()(svm_model* model) const { svm_free_and_destroy_model(&model); }
};
using LibsvmModel = std::unique_ptr<svm_model, FreeModel>;

svm_parameter libsvm_parameters(const SvmParameters& parameters, const Allowance& allowance) {
  svm_parameter result{};
  result.svm_type = C_SVC;
  result.kernel_type = parameters.kernel == Kernel::rbf ? RBF : LINEAR;
  result.gamma = parameters.gamma;
  result.C = parameters.cost;
  result.eps = svm_tolerance;
  result.shrinking = 1;
  result.cache_size = static_cast<double>(allowance.memory) / (1U << 20U);
  return result;
}

/// LIBSVM orders classes as it meets them, so the rows go in class by class.
LibsvmModel train_libsvm(const SvmTask& task, SparseRows& sparse, const std::vector<Rows>& by_class,
                         const Allowance& allowance) {
  static std::once_flag silenced;
  std::call_once(silenced, [] { svm_set_print_string_function([](const char*) {}); });
  allowance.throw_if_cancelled();

  std::vector<svm_node*> rows;
  std::vector<double> labels;
  std::vector<int> weighted_classes;
  std::vector<double> weights;
  for (std::size_t label = 0; label < by_class.size(); ++label) {
    for (const std::uint32_t row : by_class[label]) rows.push_back(sparse[row]);
    labels.resize(rows.size(), static_cast<double>(label));
    if (by_class[label].empty() || task.parameters.class_weights.empty()) continue;
    weighted_classes.push_back(static_cast<int>(label));
    weights.push_back(task.parameters.class_weights[label]);
  }
  if (rows.empty()) return nullptr;

  svm_parameter parameters = libsvm_parameters(task.parameters, allowance);
  parameters.nr_weight = static_cast<int>(weights.size());
  parameters.weight_label = weighted_classes.data();
  parameters.weight = weights.data();
  const svm_problem problem{static_cast<int>(rows.size()), labels.data(), rows.data()};
  return LibsvmModel(svm_train(&problem, &parameters));
}

float lowest_own_decision(const svm_model& model, std::span<const double> decisions, int label) {
  const std::span<const int> classes(model.label, model.nr_class);
  if (std::ranges::find(classes, label) == classes.end()) return margin_of_unknown_class;
  if (classes.size() == 1) return margin_of_only_class;
  double lowest = std::numeric_limits<float>::max();
  std::size_t pair = 0;
  for (std::size_t first = 0; first < classes.size(); ++first) {
    for (std::size_t second = first + 1; second < classes.size(); ++second, ++pair) {
      if (classes[first] == label) lowest = std::min(lowest, decisions[pair]);
      if (classes[second] == label) lowest = std::min(lowest, -decisions[pair]);
    }
  }
  return static_cast<float>(lowest);
}

}  // namespace

Predictions cross_validate_with_libsvm(const SvmTask& task, std::span<const std::uint32_t> folds,
                                       const Allowance& allowance) {
  SparseRows sparse(task.rows);
  Predictions result{Labels(folds.size()),
                     std::vector<float>(folds.size(), margin_of_unknown_class)};
  std::vector<double> decisions(task.class_count * (task.class_count - 1) / 2);
  for (std::uint32_t fold = 0, count = fold_count(folds); fold < count; ++fold) {
    if (std::ranges::find(folds, fold) == folds.end()) continue;
    std::vector<Rows> training = rows_by_class(task);
    for (Rows& rows : training) {
      std::erase_if(rows, [&](std::uint32_t row) { return folds[row] == fold; });
    }
    const LibsvmModel model = train_libsvm(task, sparse, training, allowance);
    for (std::size_t row = 0; model && row < folds.size(); ++row) {
      if (folds[row] != fold) continue;
      allowance.throw_if_cancelled();
      result.labels[row] = static_cast<std::uint32_t>(
          svm_predict_values(model.get(), sparse[row], decisions.data()));
      result.margins[row] =
          lowest_own_decision(*model, decisions, static_cast<int>(task.labels[row]));
    }
  }
  return result;
}

TrainedSvm train_with_libsvm(const SvmTask& task, const Allowance& allowance) {
  const auto sparse = std::make_shared<SparseRows>(task.rows);
  const std::shared_ptr<svm_model> model =
      train_libsvm(task, *sparse, rows_by_class(task), allowance);
  return [sparse, model, &allowance](const Matrix& new_rows) {
    Labels predicted(new_rows.rows());
    std::vector<svm_node> nodes;
    for (std::size_t row = 0; row < new_rows.rows(); ++row) {
      allowance.throw_if_cancelled();
      nodes.clear();
      append_nodes(new_rows, row, nodes);
      predicted[row] = static_cast<std::uint32_t>(svm_predict(model.get(), nodes.data()));
    }
    return predicted;
  };
}

SupportVectorMachine train_machine(const SvmTask& task, const Allowance& allowance) {
  SparseRows sparse(task.rows);
  const LibsvmModel model = train_libsvm(task, sparse, rows_by_class(task), allowance);
  if (!model) throw InputError("there are no rows to train the SVM on.");
  const auto class_count = static_cast<std::size_t>(model->nr_class);
  const auto support_count = static_cast<std::size_t>(model->l);

  SupportVectorMachine machine{
      .kernel = task.parameters.kernel,
      .gamma = task.parameters.gamma,
      .classes = Labels(model->label, model->label + class_count),
      .support_counts = {model->nSV, model->nSV + class_count},
      .support_vectors = Matrix(support_count, task.rows.columns()),
      .offsets = {model->rho, model->rho + class_count * (class_count - 1) / 2}};
  for (std::size_t row = 0; row < support_count; ++row) {
    for (const svm_node* node = model->SV[row]; node->index != -1; ++node) {
      machine.support_vectors(row, node->index - 1) = node->value;
    }
  }
  for (std::size_t list = 0; list + 1 < class_count; ++list) {
    machine.coefficients.emplace_back(model->sv_coef[list], model->sv_coef[list] + support_count);
  }
  return machine;
}

}  // namespace swarmsift
