#include <algorithm>
#include <array>
#include <limits>

#include "estimators/svm/engines.hpp"
#include "estimators/svm/one_vs_one.hpp"
#include "estimators/svm/pair_trainer.hpp"

namespace swarmsift {
namespace {

/// How many folds' models to hold at the same time, if every row were a support vector in all its
/// binary classifiers. Each further batch repeats the all-rows solves, with the same results.
std::size_t folds_at_once(const SvmTask& task, const Allowance& allowance) {
  const std::size_t terms = task.labels.size() * (task.class_count - 1);
  const std::size_t bytes = 1 + terms * (sizeof(std::uint32_t) + sizeof(double));
  return std::clamp<std::size_t>(allowance.memory / bytes, 1, 32);
}

/// A search scores thousands of subsets, and fresh pages for each would cost more than small
/// solves.
PairTrainer& trainer_of_this_thread() {
  thread_local PairTrainer trainer;
  return trainer;
}

Voting voting_of(const SvmTask& task) {
  return {task.rows, task.parameters.kernel, task.parameters.gamma, task.class_count};
}

/// Cross-validates pair by pair, so that all folds share a pair's kernel rows and its solution.
class FastValidation {
 public:
  FastValidation(const SvmTask& task, std::span<const std::uint32_t> folds,
                 const Allowance& allowance)
      : task_(task),
        allowance_(allowance),
        by_class_(rows_by_class(task)),
        fold_count_(fold_count(folds)),
        held_out_(fold_count_ * task.class_count),
        won_(folds.size() * task.class_count),
        result_{Labels(folds.size()),
                std::vector<float>(folds.size(), std::numeric_limits<float>::max())} {
    if (task.wants_scores) result_.scores.resize(folds.size() * task.class_count);
    for (std::uint32_t label = 0; label < task.class_count; ++label) {
      for (const std::uint32_t row : by_class_[label]) {
        if (folds[row] != no_fold) held_out_[folds[row] * task.class_count + label].push_back(row);
      }
    }
  }

  Predictions run() && {
    trainer_.load(task_, by_class_);
    const std::size_t batch = folds_at_once(task_, allowance_);
    for (std::size_t begin = 0; begin < fold_count_; begin += batch) {
      std::vector<OneVsOne> models(std::min(batch, fold_count_ - begin));
      for (std::uint32_t first = 0; first < task_.class_count; ++first) {
        for (std::uint32_t second = first + 1; second < task_.class_count; ++second) {
          validate_pair(first, second, begin, models);
        }
      }
      for (std::size_t m = 0; m < models.size(); ++m) predict_fold(begin + m, models[m]);
    }
    return std::move(result_);
  }

 private:
  const Rows& held_out(std::size_t fold, std::uint32_t label) const {
    return held_out_[fold * task_.class_count + label];
  }
  bool trains_on(std::size_t fold, std::uint32_t label) const {
    return held_out(fold, label).size() < by_class_[label].size();
  }

  void validate_pair(std::uint32_t first, std::uint32_t second, std::size_t first_fold,
                     std::span<OneVsOne> models) {
    if (by_class_[first].empty() || by_class_[second].empty()) return;
    PairSolver& solver = trainer_.load_pair(first, second, allowance_);
    if (fold_count_ > 1) solver.solve();
    for (std::size_t m = 0; m < models.size(); ++m) {
      const std::size_t fold = first_fold + m;
      if (!trains_on(fold, first) || !trains_on(fold, second)) continue;
      held_points_.clear();
      for (const std::uint32_t label : {first, second}) {
        for (const std::uint32_t row : held_out(fold, label)) {
          held_points_.push_back({trainer_.point_of(row), task_.weight(row)});
        }
      }
      solver.solve_without(held_points_);
      if (task_.class_count > 2) trainer_.add_classifier(models[m]);

      for (const std::uint32_t row : held_out(fold, first)) {
        const float decision = solver.decision(trainer_.point_of(row));
        record(row, second, decision, decision > 0.0F);
      }
      for (const std::uint32_t row : held_out(fold, second)) {
        const float decision = solver.decision(trainer_.point_of(row));
        record(row, first, -decision, decision <= 0.0F);
      }
    }
  }

  void record(std::uint32_t row, std::uint32_t rival, float margin, bool won) {
    result_.margins[row] = std::min(result_.margins[row], margin);
    won_[row * task_.class_count + rival] = won;
  }

  // A class that beats every other wins the vote, so only the other rows need the classifiers
  // between classes that are not their own.
  void predict_fold(std::size_t fold, const OneVsOne& model) {
    Labels trained;
    for (std::uint32_t label = 0; label < task_.class_count; ++label) {
      if (trains_on(fold, label)) trained.push_back(label);
    }
    Rows voters;
    std::vector<std::size_t> class_starts;
    for (std::uint32_t label = 0; label < task_.class_count; ++label) {
      class_starts.push_back(voters.size());
      for (const std::uint32_t row : held_out(fold, label)) {
        if (!trains_on(fold, label)) {
          result_.margins[row] = margin_of_unknown_class;
        } else if (trained.size() == 1) {
          result_.margins[row] = margin_of_only_class;
        }
        if (trained.size() < 2) {
          result_.labels[row] = trained.empty() ? 0 : trained.front();
          set_scores(row, always(result_.labels[row], task_.class_count, 1).scores.data());
        } else if (task_.class_count == 2) {
          result_.labels[row] = won_[row * 2 + 1 - label] ? label : 1 - label;
          const float first = label == 0 ? result_.margins[row] : -result_.margins[row];
          set_scores(row, std::array{first, -first}.data());
        } else if (result_.margins[row] > 0.0F && !task_.wants_scores) {
          result_.labels[row] = label;
        } else {
          voters.push_back(row);
        }
      }
    }
    class_starts.push_back(voters.size());
    hold_vote(model, voters, class_starts);
  }

  // A row's own pairs stand as the solver decided them. To compute them again, with
  // other rounding, would give the true class a second chance.
  void hold_vote(const OneVsOne& model, const Rows& voters,
                 std::span<const std::size_t> class_starts) {
    const auto own_pairs = [&](const BinaryClassifier& pair, std::size_t first,
                               std::span<double> decisions) {
      const auto restore = [&](std::uint32_t own, std::uint32_t rival, double if_won) {
        const std::size_t end = std::min(class_starts[own + 1], first + decisions.size());
        for (std::size_t v = std::max(class_starts[own], first); v < end; ++v) {
          decisions[v - first] = won_[voters[v] * task_.class_count + rival] ? if_won : -if_won;
        }
      };
      restore(pair.first, pair.second, 1.0);
      restore(pair.second, pair.first, -1.0);
    };
    const Predictions said =
        vote(model, voting_of(task_), task_.rows, voters, allowance_, own_pairs);
    for (std::size_t v = 0; v < voters.size(); ++v) {
      result_.labels[voters[v]] = said.labels[v];
      set_scores(voters[v], &said.scores[v * task_.class_count]);
    }
  }

  void set_scores(std::uint32_t row, const float* scores) {
    if (task_.wants_scores)
      std::copy_n(scores, task_.class_count, &result_.scores[row * task_.class_count]);
  }

  const SvmTask& task_;
  const Allowance& allowance_;
  PairTrainer& trainer_ = trainer_of_this_thread();
  std::vector<Rows> by_class_;
  std::size_t fold_count_;
  std::vector<Rows> held_out_;
  /// For each row and class, whether the row's own class beat it.
  std::vector<bool> won_;
  std::vector<PairSolver::Part> held_points_;
  Predictions result_;
};

Predictions validate_regression(const SvmTask& task, const Folds& folds,
                                const Allowance& allowance) {
  PairTrainer& trainer = trainer_of_this_thread();
  trainer.load(task, rows_by_class(task));
  PairSolver& solver = trainer.load_pair(0, 1, allowance);
  if (fold_count(folds) > 1) solver.solve();
  return predict_each_fold(folds, [&](const Rows& /*training*/, const Rows& test) {
    std::vector<PairSolver::Part> held;
    for (const std::uint32_t row : test) held.push_back({trainer.point_of(row), task.weight(row)});
    solver.solve_without(held);
    Predictions said;
    for (const PairSolver::Part& part : held)
      said.values.push_back(task.parameters.centre +
                            task.parameters.unit * solver.decision(part.point));
    return said;
  });
}

OneVsOne solve_pairs(const SvmTask& task, const Allowance& allowance) {
  const std::vector<Rows> by_class = rows_by_class(task);
  PairTrainer& trainer = trainer_of_this_thread();
  trainer.load(task, by_class);
  OneVsOne model;
  for (std::uint32_t first = 0; first < by_class.size(); ++first) {
    for (std::uint32_t second = first + 1; second < by_class.size(); ++second) {
      if (task.values.empty() && (by_class[first].empty() || by_class[second].empty())) continue;
      trainer.load_pair(first, second, allowance).solve();
      trainer.add_classifier(model);
    }
  }
  return model;
}

}  // namespace

Predictions cross_validate_fast(const SvmTask& task, std::span<const std::uint32_t> folds,
                                const Allowance& allowance) {
  if (!task.values.empty())
    return validate_regression(task, {folds.begin(), folds.end()}, allowance);
  return FastValidation(task, folds, allowance).run().at(tested_rows(folds));
}

Predictor train_fast(const SvmTask& task, const Allowance& allowance) {
  return [&task, &allowance, model = solve_pairs(task, allowance)](const Matrix& rows) {
    if (model.pairs.empty()) return always(task.labels.front(), task.class_count, rows.rows());
    return vote(model, voting_of(task), rows, allowance);
  };
}

SupportVectorMachine machine_by_fast(const SvmTask& task, const Allowance& allowance) {
  return machine_of(solve_pairs(task, allowance), task);
}

}  // namespace swarmsift
