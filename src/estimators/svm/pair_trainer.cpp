#include "estimators/svm/pair_trainer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {
namespace {

/// Cells and costs are held within this, so that no float sum can overflow.
constexpr double largest_number = 1e12;
constexpr double least_cost = 1e-20;

double mean_of(std::span<const double> cells) {
  std::array<double, 4> sums{};
  std::size_t row = 0;
  for (; row + sums.size() <= cells.size(); row += sums.size()) {
    for (std::size_t s = 0; s < sums.size(); ++s) sums[s] += cells[row + s];
  }
  for (; row < cells.size(); ++row) sums[0] += cells[row];
  const double mean = (sums[0] + sums[1] + sums[2] + sums[3]) / static_cast<double>(cells.size());
  return std::isfinite(mean) ? mean : 0.0;
}

/// A power of two that brings every centred cell within ±1. Cells near zero are left as they are,
/// as they may be no more than the rounding of a constant column's mean.
double linear_scale(const Matrix& rows, std::span<const double> centre) {
  double farthest = 0.0;
  for (std::size_t column = 0; column < rows.columns(); ++column) {
    for (const double cell : rows.column(column)) {
      farthest = std::max(farthest, std::abs(cell - centre[column]));
    }
  }
  return farthest < 1e-6 ? 1.0 : std::ldexp(0.5, -std::ilogb(std::min(farthest, 1e100)));
}

}  // namespace

// Neither kernel's SVM changes when all rows move together, and floats are finest near zero.
void PairTrainer::load(const SvmTask& task, const std::vector<Rows>& by_class) {
  task_ = &task;
  const Matrix& rows = task.rows;
  duplicates_ = find_duplicate_rows(task, by_class);
  values_.clear();
  for (std::size_t i = 0; i < duplicates_.firsts.size() && !task.values.empty(); ++i) {
    const double value = task.values[duplicates_.firsts[i]];
    values_.push_back(static_cast<float>((value - task.parameters.centre) / task.parameters.unit));
  }
  centre_.resize(rows.columns());
  for (std::size_t column = 0; column < rows.columns(); ++column) {
    centre_[column] = mean_of(rows.column(column));
  }
  const bool rbf = task.parameters.kernel == Kernel::rbf;
  scale_ = rbf ? rbf_scale(task.parameters.gamma) : linear_scale(rows, centre_);
  weight_unit_ = rbf ? 1.0 : scale_ * scale_;

  points_.reshape(duplicates_.firsts.size(), rows.columns());
  for (std::size_t column = 0; column < rows.columns(); ++column) {
    const std::span<const double> cells = rows.column(column);
    const double centre = centre_[column];
    std::ranges::transform(duplicates_.firsts, points_.column(column), [&](std::uint32_t row) {
      const double cell = scale_ * (cells[row] - centre);
      return static_cast<float>(std::min(std::max(cell, -largest_number), largest_number));
    });
  }
}

double PairTrainer::cost_of(std::uint32_t label) const {
  const SvmParameters& parameters = task_->parameters;
  const double weight = parameters.class_weights.empty() ? 1.0 : parameters.class_weights[label];
  return std::clamp(parameters.cost * weight / weight_unit_, least_cost, largest_number);
}

PairSolver& PairTrainer::load_pair(std::uint32_t first, std::uint32_t second,
                                   const Allowance& allowance) {
  first_ = first;
  second_ = second;
  const std::size_t first_count = point_count(first);
  const std::size_t second_count = point_count(second);
  const auto copy_pair = [&](const auto* all, auto* pair) {
    std::copy_n(all + duplicates_.class_starts[second], second_count,
                std::copy_n(all + duplicates_.class_starts[first], first_count, pair));
  };
  pair_copies_.resize(first_count + second_count);
  copy_pair(duplicates_.counts.data(), pair_copies_.data());
  const bool whole_task = first_count + second_count == points_.count();
  if (!whole_task) {
    pair_points_.reshape(first_count + second_count, points_.columns());
    for (std::size_t column = 0; column < points_.columns(); ++column) {
      copy_pair(points_.column(column), pair_points_.column(column));
    }
  }
  solver_.load({whole_task ? &points_ : &pair_points_, pair_copies_, task_->parameters.kernel,
                first_count, cost_of(first), cost_of(second), values_},
               allowance);
  return solver_;
}

void PairTrainer::add_classifier(OneVsOne& model) {
  const std::size_t first_term = model.supports.size();
  const std::uint32_t first_count = point_count(first_);
  const std::size_t first_start = duplicates_.class_starts[first_];
  const std::size_t second_start = duplicates_.class_starts[second_] - first_count;
  for (const std::uint32_t point : solver_.support_vectors()) {
    const std::size_t start = point < first_count ? first_start : second_start;
    model.supports.push_back(duplicates_.firsts[start + point]);
    model.weights.push_back(solver_.weight(point) * weight_unit_ * task_->parameters.unit);
  }
  double bias = task_->parameters.centre + task_->parameters.unit * solver_.bias();
  if (task_->parameters.kernel == Kernel::linear) bias -= decision_at_centre(model, first_term);
  model.pairs.push_back({first_, second_, bias, model.supports.size()});
}

/// w · centre, by which the linear kernel's bias differs between centred and uncentred rows.
double PairTrainer::decision_at_centre(const OneVsOne& model, std::size_t first_term) const {
  double decision = 0.0;
  for (std::size_t column = 0; column < centre_.size(); ++column) {
    double normal = 0.0;
    for (std::size_t term = first_term; term < model.supports.size(); ++term) {
      normal += model.weights[term] * task_->rows(model.supports[term], column);
    }
    decision += normal * centre_[column];
  }
  return decision;
}

}  // namespace swarmsift
