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

svm_parameter libsvm_parameters(const SvmTask& task, const Allowance& allowance) {
  if (!task.weights.empty())
    throw InputError("LIBSVM has no weights for rows. Drop --engine libsvm.");
  const SvmParameters& parameters = task.parameters;
  svm_parameter result{};
  result.svm_type = task.values.empty() ? C_SVC : EPSILON_SVR;
  result.p = svr_tube;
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
    for (const std::uint32_t row : by_class[label]) {
      rows.push_back(sparse[row]);
      labels.push_back(task.values.empty()
                           ? static_cast<double>(label)
                           : (task.values[row] - task.parameters.centre) / task.parameters.unit);
    }
    if (by_class[label].empty() || task.parameters.class_weights.empty()) continue;
    weighted_classes.push_back(static_cast<int>(label));
    weights.push_back(task.parameters.class_weights[label]);
  }
  if (rows.empty()) return nullptr;

  svm_parameter parameters = libsvm_parameters(task, allowance);
  parameters.nr_weight = static_cast<int>(weights.size());
  parameters.weight_label = weighted_classes.data();
  parameters.weight = weights.data();
  const svm_problem problem{static_cast<int>(rows.size()), labels.data(), rows.data()};
  return LibsvmModel(svm_train(&problem, &parameters));
}

std::vector<float> lowest_decisions(const svm_model& model, std::span<const double> decisions,
                                    std::size_t class_count) {
  const std::span<const int> classes(model.label, model.nr_class);
  std::vector<float> scores(class_count, score_of_unknown_class);
  for (const int label : classes)
    scores[label] = classes.size() > 1 ? std::numeric_limits<float>::max() : 0;
  const double* decision = decisions.data();
  for (std::size_t first = 0; first < classes.size(); ++first) {
    for (std::size_t second = first + 1; second < classes.size(); ++second, ++decision) {
      scores[classes[first]] = std::min(scores[classes[first]], static_cast<float>(*decision));
      scores[classes[second]] = std::min(scores[classes[second]], static_cast<float>(-*decision));
    }
  }
  return scores;
}

Predictions predict_with(const svm_model& model, const SvmTask& task, const Matrix& rows,
                         const Allowance& allowance) {
  Predictions said;
  std::vector<double> decisions(task.class_count * task.class_count / 2 + 1);
  std::vector<svm_node> nodes;
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    allowance.throw_if_cancelled();
    nodes.clear();
    append_nodes(rows, row, nodes);
    const double answer = svm_predict_values(&model, nodes.data(), decisions.data());
    if (task.values.empty()) {
      said.append({.labels = {static_cast<std::uint32_t>(answer)},
                   .scores = lowest_decisions(model, decisions, task.class_count)});
    } else {
      said.values.push_back(task.parameters.centre + task.parameters.unit * answer);
    }
  }
  return said;
}

}  // namespace

Predictions cross_validate_with_libsvm(const SvmTask& task, std::span<const std::uint32_t> folds,
                                       const Allowance& allowance) {
  SparseRows sparse(task.rows);
  return predict_each_fold({folds.begin(), folds.end()}, [&](const Rows& training,
                                                             const Rows& test) {
    std::vector<Rows> by_class(std::max<std::size_t>(task.class_count, 1));
    for (const std::uint32_t row : training) by_class[task.labels[row]].push_back(row);
    const LibsvmModel model = train_libsvm(task, sparse, by_class, allowance);
    Predictions said = model ? predict_with(*model, task, task.rows.at(test), allowance)
                             : always(0, task.class_count, test.size());
    for (std::size_t i = 0; i < said.labels.size(); ++i) {
      const std::uint32_t label = task.labels[test[i]];
      said.margins.push_back(by_class[label].empty() ? margin_of_unknown_class
                             : model->nr_class == 1  ? margin_of_only_class
                                                     : said.scores[i * task.class_count + label]);
    }
    return said;
  });
}

Predictor train_with_libsvm(const SvmTask& task, const Allowance& allowance) {
  const auto sparse = std::make_shared<SparseRows>(task.rows);
  const std::shared_ptr<svm_model> model =
      train_libsvm(task, *sparse, rows_by_class(task), allowance);
  return [sparse, model, &task, &allowance](const Matrix& rows) {
    return predict_with(*model, task, rows, allowance);
  };
}

SupportVectorMachine machine_by_libsvm(const SvmTask& task, const Allowance& allowance) {
  SparseRows sparse(task.rows);
  const LibsvmModel model = train_libsvm(task, sparse, rows_by_class(task), allowance);
  const auto class_count = static_cast<std::size_t>(model->nr_class);
  const auto support_count = static_cast<std::size_t>(model->l);

  SupportVectorMachine machine{
      .kernel = task.parameters.kernel,
      .gamma = task.parameters.gamma,
      .classes = Labels(model->label, model->label + class_count),
      .support_counts = {model->nSV, model->nSV + class_count},
      .support_vectors = Matrix(support_count, task.rows.columns()),
      .offsets = {model->rho, model->rho + class_count * (class_count - 1) / 2},
      .class_count = task.class_count};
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
