#include <deque>

#include "core/numbers.hpp"
#include "estimators/linear/solvers.hpp"

namespace swarmsift {
namespace {

using Coefficients = Points<double>;

// It keeps the intercept of a class without rows finite.
constexpr double intercept_penalty = 1e-3;
// A fold starts from the first fold's fit, which knows its labels. It has forgotten them once a
// step promises less than this, in nats over all rows.
constexpr double least_promise = 1e-4;
constexpr std::size_t most_iterations = 500;
constexpr std::size_t remembered_steps = 10;

double inner_product(const Coefficients& a, const Coefficients& b) {
  double sum = 0;
  for (std::size_t c = 0; c < a.columns(); ++c) sum += dot(a.column(c), b.column(c), a.count());
  return sum;
}

void add_multiple(const Coefficients& values, double factor, Coefficients& sums) {
  for (std::size_t c = 0; c < values.columns(); ++c)
    add_scaled(values.column(c), factor, values.count(), sums.column(c));
}

/// L-BFGS (Nocedal, 1980). Its first guess at the Hessian is XᵀDX + penalty for every output, where
/// D is each row's mean curvature. For two classes that is exact, so a fold takes a few steps.
class Logistic {
 public:
  Logistic(const Design& design, const Examples& examples, double penalty,
           const Allowance& allowance)
      : design_(design), examples_(examples), penalty_(penalty), allowance_(allowance) {}

  Coefficients solve_without(const Rows& held_out) {
    weights_.resize(design_.rows());
    for (std::size_t row = 0; row < weights_.size(); ++row) weights_[row] = examples_.weight(row);
    for (const std::uint32_t row : held_out) weights_[row] = 0;
    if (hessian_) return minimise(evaluate(first_), *hessian_, most_iterations).coefficients;

    // The curvature falls as the fit sharpens, so it is taken anew a few times.
    const std::size_t classes = examples_.target.class_count();
    State state = evaluate(zero_points<double>(design_.width(), classes == 2 ? 1 : classes));
    for (const std::size_t iterations : {std::size_t{3}, std::size_t{6}, most_iterations})
      state = minimise(state, hessian_.emplace(curvature_at(state)), iterations);
    return first_ = state.coefficients;
  }

 private:
  struct State {
    Coefficients coefficients;
    double loss = 0;
    Coefficients gradient;
    /// For each output.
    Points<double> probabilities;
  };

  /// A step, the change of the gradient over it, and their product.
  struct Change {
    Coefficients step;
    Coefficients gradient;
    double product = 0;
  };

  double penalty_of(std::size_t c) const {
    return c + 1 < design_.width() ? penalty_ : intercept_penalty;
  }

  State evaluate(Coefficients coefficients) const {
    const std::size_t rows = design_.rows();
    const std::size_t outputs = coefficients.columns();
    // With one output, the first class has the logit 0.
    const std::uint32_t first_label = outputs == 1 ? 1 : 0;
    State state{.probabilities = design_.times(coefficients)};
    Points<double>& cells = state.probabilities;
    LaneVector<double> totals;
    totals.assign(padded<double>(rows), outputs == 1 ? 0 : -1e300);
    for (std::size_t k = 0; k < outputs; ++k) {
      for (std::size_t row = 0; row < rows; ++row)
        totals[row] = std::max(totals[row], cells.column(k)[row]);
    }
    for (std::size_t k = 0; k < outputs; ++k) {
      for (std::size_t row = 0; row < rows; ++row)
        cells.column(k)[row] = totals[row] - cells.column(k)[row];
    }
    const Labels& labels = examples_.target.labels();
    for (std::size_t row = 0; row < rows; ++row)
      state.loss +=
          weights_[row] *
          (labels[row] < first_label ? totals[row] : cells.column(labels[row] - first_label)[row]);
    if (outputs == 1) {
      exp_of_negatives(totals.data(), rows);
    } else {
      std::ranges::fill(totals, 0.0);
    }
    for (std::size_t k = 0; k < outputs; ++k) {
      exp_of_negatives(cells.column(k), rows);
      add_scaled(cells.column(k), 1, rows, totals.data());
    }
    for (std::size_t row = 0; row < rows; ++row) {
      state.loss += weights_[row] * std::log(totals[row]);
      totals[row] = 1 / totals[row];
    }
    Points<double> residuals;
    residuals.reshape(rows, outputs);
    for (std::size_t k = 0; k < outputs; ++k) {
      for (std::size_t row = 0; row < rows; ++row)
        residuals.column(k)[row] = weights_[row] * (cells.column(k)[row] *= totals[row]);
    }
    for (std::size_t row = 0; row < rows; ++row) {
      if (labels[row] >= first_label)
        residuals.column(labels[row] - first_label)[row] -= weights_[row];
    }
    state.gradient = design_.transposed_times(residuals);
    for (std::size_t k = 0; k < outputs; ++k) {
      for (std::size_t c = 0; c < design_.width(); ++c) {
        const double value = coefficients.column(k)[c];
        state.gradient.column(k)[c] += penalty_of(c) * value;
        state.loss += penalty_of(c) * value * value / 2;
      }
    }
    state.coefficients = std::move(coefficients);
    return state;
  }

  Points<double> curvature_at(const State& state) const {
    const Points<double>& shares = state.probabilities;
    std::vector<double> curvatures(design_.rows());
    const auto freedom = static_cast<double>(std::max<std::size_t>(shares.columns() - 1, 1));
    for (std::size_t k = 0; k < shares.columns(); ++k) {
      for (std::size_t row = 0; row < curvatures.size(); ++row)
        curvatures[row] += weights_[row] * shares.column(k)[row] *
                           std::max(1 - shares.column(k)[row], 0.0) / freedom;
    }
    Points<double> matrix = design_.gram(positions_below(design_.rows()), curvatures);
    for (std::size_t c = 0; c < design_.width(); ++c) matrix.column(c)[c] += penalty_of(c);
    return matrix;
  }

  static Coefficients ascent(Coefficients gradient, const Cholesky& hessian,
                             const std::deque<Change>& changes) {
    std::vector<double> shares(changes.size());
    for (std::size_t i = changes.size(); i-- > 0;) {
      shares[i] = inner_product(changes[i].step, gradient) / changes[i].product;
      add_multiple(changes[i].gradient, -shares[i], gradient);
    }
    hessian.solve(gradient);
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const double back = inner_product(changes[i].gradient, gradient) / changes[i].product;
      add_multiple(changes[i].step, shares[i] - back, gradient);
    }
    return gradient;
  }

  State minimise(State state, const Cholesky& hessian, std::size_t iterations) const {
    std::deque<Change> changes;
    for (; iterations > 0; --iterations) {
      allowance_.throw_if_cancelled();
      const Coefficients direction = ascent(state.gradient, hessian, changes);
      const double promise = inner_product(direction, state.gradient);
      if (!(promise > least_promise)) break;
      State next;
      for (double length = 1;; length /= 3) {
        if (length < 1e-9) return state;
        Coefficients moved = state.coefficients;
        add_multiple(direction, -length, moved);
        next = evaluate(std::move(moved));
        if (next.loss <= state.loss - 1e-4 * length * promise) break;
      }
      Change change{next.coefficients, next.gradient};
      add_multiple(state.coefficients, -1, change.step);
      add_multiple(state.gradient, -1, change.gradient);
      change.product = inner_product(change.step, change.gradient);
      if (change.product > 0) changes.push_back(std::move(change));
      if (changes.size() > remembered_steps) changes.pop_front();
      state = std::move(next);
    }
    return state;
  }

  const Design& design_;
  const Examples& examples_;
  double penalty_;
  const Allowance& allowance_;
  std::vector<double> weights_;
  /// From the first solve.
  Coefficients first_;
  std::optional<Cholesky> hessian_;
};

}  // namespace

LinearSolver logistic_solver(const Design& design, const Examples& examples, double penalty,
                             const Allowance& allowance) {
  return [logistic = Logistic(design, examples, penalty, allowance)](const Rows& held_out) mutable {
    return logistic.solve_without(held_out);
  };
}

}  // namespace swarmsift
